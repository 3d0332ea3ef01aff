// A provisioner can print megabytes without a line end. Its line is cut short, so that the rest can still be read.
import { formatBytes, LIMITS } from '../model/limits.ts';

const KEPT = 64 * 1024;

export const isTooLong = (line: string): boolean => line.length > LIMITS.lineBytes;

export const cutShort = (line: string): string => (isTooLong(line) ? line.slice(0, KEPT) : line);

export const cutProblem = (number: number): string =>
  `Line ${number} is longer than the limit of ${formatBytes(LIMITS.lineBytes)}, so only its start was read.`;
