import type { Edit } from '../model/finding.ts';

/** As in a unified diff, without its head. */
export const editLines = ({ before, after }: Edit): string[] => [...signed('-', before), ...signed('+', after)];

const signed = (sign: string, code: string): string[] =>
  code === '' ? [] : code.split('\n').map((line) => `${sign} ${line}`);
