import { messageOf } from '../../shared/result.ts';
import type { Invocation } from './invocation.ts';

export interface RunOptions {
  report?: string;
  keep?: string;
}

/** What one command left us. It holds secrets. */
export interface Capture {
  invocation: Invocation;
  output: Uint8Array;
  /** The file, and the offset at which this command starts in it. */
  log?: { path: string; start: number };
  before?: string;
  after?: string;
  /** What it had to go without, and why. */
  gaps: string[];
}

/** Makes a piece of evidence optional: if it cannot be had, the reason goes into `gaps`. */
export const optionalIn =
  (gaps: string[]) =>
  async <T>(what: string, get: () => T | Promise<T>): Promise<T | undefined> => {
    try {
      return await get();
    } catch (error) {
      gaps.push(`went without ${what}: ${messageOf(error)}`);
    }
  };

export const warn = (message: string): void => console.error(`faultline: ${message}`);

/** Does one of the things that follow the command. Its failure is told, and stops none of the others. */
export const tryTo = (what: string, work: () => Promise<unknown> | undefined): Promise<unknown> | undefined =>
  work()?.catch((error) => warn(`could not ${what}: ${messageOf(error)}`));
