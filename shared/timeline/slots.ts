// How busy Terraform was. It runs a limited number of operations at once: `-parallelism`.
import { lastThat } from '../model/sorted.ts';
import type { Span } from './spans.ts';

export interface Slots {
  /** The most operations that ran at once. */
  peak: number;
  /** How many ran on average between two times. */
  busy(from: number, to: number): number;
  /** The operation whose end came last before a line. */
  endedBefore(line: number): Span | undefined;
}

function peakOf(spans: Span[]): number {
  // One without an end may have failed at any time, and so cannot be counted.
  const steps = spans.flatMap(({ from, to }) => (to === Infinity ? [] : [[from, 1] as const, [to, -1] as const]));
  let [running, peak] = [0, 0];
  for (const [, step] of steps.sort(([first], [second]) => first - second)) peak = Math.max(peak, (running += step));
  return peak;
}

export function slotsOf(spans: Span[]): Slots {
  const steps = spans
    .flatMap(({ bar }) => [
      { time: bar.start, running: 1, work: 0 },
      { time: bar.end, running: -1, work: 0 },
    ])
    .sort((first, second) => first.time - second.time);
  // Each step comes to hold how many run from then on, and the seconds of work done until then.
  steps.forEach((step, index) => {
    const before = steps[index - 1];
    if (!before) return;
    step.work = before.work + before.running * (step.time - before.time);
    step.running += before.running;
  });
  const workUntil = (time: number) => {
    const step = lastThat(steps, (step) => step.time <= time);
    return step ? step.work + step.running * (time - step.time) : 0;
  };
  const byEnd = spans.filter(({ to }) => to < Infinity).sort((first, second) => first.to - second.to);
  return {
    peak: peakOf(spans),
    busy: (from, to) => (workUntil(to) - workUntil(from)) / (to - from),
    endedBefore: (line) => lastThat(byEnd, ({ to }) => to < line),
  };
}
