import type { Address } from './address.ts';
import type { Action } from './plan.ts';
import type { Hop } from './ref.ts';
import type { File, Time } from './strings.ts';
import type { Text } from './text.ts';

export const CLOCKS = [
  /** Both ends of the operations have a time. */
  'recorded',
  /** A log gave the starts; the ends are worked out from durations, which Terraform prints in whole seconds. */
  'starts',
  /** Nothing has a time: the starts are worked out from the order of the lines, and the durations. */
  'estimated',
] as const;
export type Clock = (typeof CLOCKS)[number];

export const TIES = [
  /** It mentions the other, directly or through its provider's configuration. */
  'value',
  /** A `depends_on` orders the two, and no value passes. */
  'depends_on',
  /** A state or a plan lists the dependency, without its reason. */
  'dependency',
  /** The other half of its own replacement. */
  'replacement',
  /** One of the two is destroyed, and one depended on the other. */
  'destruction',
  /** The evidence holds no dependencies: the other merely ended just before it began. */
  'order',
] as const;
export type Tie = (typeof TIES)[number];

export const BAR_ACTIONS = ['create', 'read', 'update', 'delete'] as const;
/** `refused`: it failed before its provider was called, so it has no length. */
export const BAR_STATUSES = ['started', 'finished', 'failed', 'refused'] as const;

/** One operation on the time axis. Times are seconds since the first began, and bars are named by position. */
export interface Bar {
  address: Address;
  action: (typeof BAR_ACTIONS)[number];
  deposed?: boolean;
  status: (typeof BAR_STATUSES)[number];
  start: number;
  end: number;
  /** The evidence shows no end, so it ran at least until `end`. */
  open?: boolean;
  /** In the debug log: from its start to the next of its instance, or else to the end of the apply. */
  logged?: { file: File; line: number; lastLine: number };
  /** The last to end of the operations that had to come first. */
  after?: { bar: number; tie: Tie };
  /** Every value that it needs was there at `since`, and this `depends_on` alone held it back. */
  held?: { since: number; by: Hop };
  /** It was ready at `since`, but every slot of `-parallelism` was taken until the bar `behind` ended. */
  queued?: { since: number; behind: number };
}

/** A planned change that a failed apply never began. */
export interface Unstarted {
  address: Address;
  action: Action;
  /** The failed instance that it had to wait for, however indirectly. */
  blockedBy?: Address;
}

export interface Timeline {
  clock: Clock;
  began?: Time;
  seconds: number;
  /** The most operations that ran at once. */
  peak: number;
  /** `-parallelism`, where a log has the command line. */
  limit?: number;
  /** In the order of their starts, then those that were refused. */
  bars: Bar[];
  /** The critical path: each waited for the one before it, and the last was the last to end. */
  chain: number[];
  unstarted: Unstarted[];
}

/** A timeline's short form. */
export interface Pace {
  headline: Text;
  /** The longest operations of the critical path, in their order. */
  steps: { seconds: number; text: Text }[];
  remarks: Text[];
}

/** `0.25s`, `4.2s`, `42s`, `3m05s`, `1h02m` */
export function formatSeconds(seconds: number): string {
  if (seconds < 9.95) return `${Number(seconds.toFixed(seconds < 1 ? 2 : 1))}s`;
  const whole = Math.round(seconds);
  const pair = (large: number, unit: string, small: number) =>
    `${Math.floor(large)}${unit}${`${small}`.padStart(2, '0')}`;
  if (whole < 60) return `${whole}s`;
  if (whole < 3600) return `${pair(whole / 60, 'm', whole % 60)}s`;
  return `${pair(whole / 3600, 'h', Math.floor(whole / 60) % 60)}m`;
}
