// Puts an apply's operations on one time axis, from whichever of its accounts has a clock.
import type { Address } from '../model/address.ts';
import type { Apply, Operation } from '../model/apply.ts';
import { groupBy } from '../model/collections.ts';
import type { Run } from '../model/run.ts';
import type { Time } from '../model/strings.ts';
import type { Bar, Clock } from '../model/timeline.ts';

/** A bar with the lines of its two ends. Times are rounded or estimated, so only lines say what came first. */
export interface Span {
  bar: Bar;
  from: number;
  /** Infinity where no line ends it. */
  to: number;
}

export interface Axis {
  clock: Clock;
  began?: Time;
  /** In the order of their starts. */
  spans: Span[];
}

/** A span, and what is known of its times, in seconds from the first start. */
interface Draft extends Span {
  started?: number;
  ended?: number;
  seconds?: number;
}

const keyOf = ({ action, address }: Operation) => `${action} ${address}`;
const isTimed = ({ operations }: Apply) => operations.some(({ started }) => started);

/** Finds each operation of one account in another. An instance may have several deposed objects, in the same order. */
function twinsIn(other?: Apply): (operation: Operation) => Operation | undefined {
  const twins = groupBy(other?.operations ?? [], keyOf);
  return (operation) => twins.get(keyOf(operation))?.shift();
}

/** The part of a log that belongs to each of its operations. */
function stretchesIn({ place: { file, line: first }, operations }: Apply, commands: Run['commands']) {
  const end = commands.find(({ place }) => place.file === file && place.line === first)?.lastLine;
  const next = new Map<Address, number>();
  return new Map(
    operations.toReversed().map((operation) => {
      const { address, line = 0 } = operation;
      const lastLine = next.get(address) ?? end ?? line;
      next.set(address, line - 1);
      return [operation, { file, line, lastLine }];
    }),
  );
}

export function axisOf({ applies, commands }: Run): Axis | undefined {
  const account = applies.find(({ operations }) => operations.length > 0);
  if (!account) return undefined;
  const log = applies.find(({ form }) => form === 'log');
  const timed = isTimed(account) ? account : applies.find(isTimed);
  const began = timed?.operations.find(({ started }) => started)?.started;
  const since = (time?: Time) => (time && began ? (Date.parse(time) - Date.parse(began)) / 1000 : undefined);
  const [inLog, inTimed] = [twinsIn(log), twinsIn(timed)];
  const stretches = log && stretchesIn(log, commands);

  const drafts = account.operations.map((operation): Draft => {
    const { address, action, deposed, status, line = 0, endLine = Infinity, seconds } = operation;
    const [logged, times] = [inLog(operation), inTimed(operation)];
    return {
      bar: {
        address,
        action,
        deposed,
        status,
        start: 0,
        end: 0,
        logged: logged && stretches?.get(logged),
      },
      from: line,
      to: endLine,
      started: since(times?.started),
      ended: since(times?.ended),
      seconds,
    };
  });
  const now = settle(drafts);
  const wasCutOff = account.outcome === 'unrecorded' && account.form !== 'log';
  for (const draft of drafts) if (draft.to === Infinity) leaveOpen(draft, wasCutOff ? now : 0);

  const lacksEnd = ({ to, ended }: Draft) => to < Infinity && ended === undefined;
  const hasEnds = drafts.some(({ ended }) => ended !== undefined) && !drafts.some(lacksEnd);
  const clock = !timed ? 'estimated' : hasEnds || (timed === account && account !== log) ? 'recorded' : 'starts';
  return { clock, began, spans: drafts.map(({ bar, from, to }) => ({ bar, from, to })) };
}

/** Goes through the lines in order: what has no time of its own happened no sooner than the line before it. */
function settle(drafts: Draft[]): number {
  const events = drafts
    .flatMap((draft) => [
      { draft, line: draft.from, ends: false },
      ...(draft.to < Infinity ? [{ draft, line: draft.to, ends: true }] : []),
    ])
    .sort((first, second) => first.line - second.line);
  let [now, next] = [0, Infinity];
  // Nor later than the next line that has one.
  const latest = events
    .toReversed()
    .map(({ draft, ends }) => (next = ends ? next : (draft.started ?? next)))
    .reverse();
  for (const [index, { draft, ends }] of events.entries()) {
    const { bar, started, ended, seconds = 0 } = draft;
    if (!ends) bar.start = Math.max(0, started ?? now);
    else {
      const estimate = Math.min(Math.max(now, bar.start + seconds), latest[index] ?? Infinity);
      bar.end = Math.max(ended ?? estimate, started === undefined ? 0 : bar.start, 0);
      if (started === undefined) bar.start = Math.max(0, bar.end - seconds);
    }
    now = Math.max(now, ends ? bar.end : bar.start);
  }
  return now;
}

/** The console prints errors last, so only a log or a stream says when an operation failed. */
function leaveOpen({ bar, ended, seconds = 0 }: Draft, atLeast: number): void {
  bar.end = Math.max(bar.start, ended ?? Math.max(bar.start + seconds, atLeast));
  if (ended === undefined) bar.open = true;
}
