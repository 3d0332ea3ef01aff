import type { Path } from '../../model/path.ts';
import { isPrimitive, leaves, type Value } from '../../model/value.ts';
import { differences } from '../../values/differences.ts';
import type { FailedCheck } from '../verdict.ts';

/** One part of a value as an error quotes it. A side is absent where the error does not give it, and empty for null. */
export interface Shift {
  path: Path;
  was?: string;
  now?: string;
}

/** An error about a whole block can quote thousands. */
const MOST_SHIFTS = 50;
const LONGEST = 20_000;

const textOf = (value: Value): string | undefined =>
  value.sensitive
    ? undefined
    : isPrimitive(value)
      ? String(value.value).slice(0, LONGEST)
      : value.kind === 'null'
        ? ''
        : undefined;

export const shiftsOf = ({ breaches }: FailedCheck): Shift[] =>
  breaches
    .flatMap(({ problem, path, planned, found }): Shift[] => {
      if (problem === 'changed' && planned && found)
        return differences(planned, found, 'json', path).map(({ path, before, after }) => ({
          path,
          was: textOf(before),
          now: textOf(after),
        }));
      if (problem !== 'unmatched' || !planned) return [];
      return leaves(planned, path).flatMap(([path, leaf]) => (textOf(leaf) ? [{ path, was: textOf(leaf) }] : []));
    })
    .slice(0, MOST_SHIFTS);

/** The matches of a global pattern in the old text that the new one lacks. */
export const lostIn = ({ was = '', now = '' }: Shift, pattern: RegExp): RegExpExecArray[] =>
  [...was.matchAll(pattern)].filter(([found]) => ![...now.matchAll(pattern)].some(([other]) => other === found));
