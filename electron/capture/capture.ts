import { messageOf } from '../../shared/result.ts';
import type { Invocation } from './invocation.ts';

export interface RunOptions {
  report?: string;
  realValues?: boolean;
  keep?: string;
}

/** A part of a file, as `createReadStream` takes it: `end` is the last byte. */
export interface Stretch {
  path: string;
  start: number;
  end?: number;
  /** It is in a file of ours, which is gone when we are. */
  isPrivate?: boolean;
}

export interface CapturedState {
  bytes: Uint8Array;
  /** It came from a backend, or was decrypted: its values were never in clear on this disk. */
  pulled: boolean;
}

/** What one command left us. It holds secrets. */
export interface Capture {
  invocation: Invocation;
  output: Uint8Array;
  /** When the output from each offset on reached us, in milliseconds. */
  arrivals: { offset: number; time: number }[];
  log?: Stretch;
  before?: CapturedState;
  after?: CapturedState;
  /** In milliseconds, as the time of a file. */
  startedAt: number;
  /** The names in the directory at that time. A file of variables may be gone by the end. */
  present: string[];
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

export type Optional = ReturnType<typeof optionalIn>;

export const warn = (message: string): void => console.error(`faultline: ${message}`);

/** Does one of the things that follow the command. Its failure is told, and stops none of the others. */
export const tryTo = (what: string, work: () => Promise<unknown> | undefined): Promise<unknown> | undefined =>
  work()?.catch((error) => warn(`could not ${what}: ${messageOf(error)}`));
