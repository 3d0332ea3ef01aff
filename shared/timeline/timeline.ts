import { blockOf } from '../model/address.ts';
import { maxBy, memoize } from '../model/collections.ts';
import type { Instance, Run } from '../model/run.ts';
import type { Bar, Clock, Pace, Timeline } from '../model/timeline.ts';
import type { Scene } from '../trace/scene.ts';
import { dependenciesIn } from './dependencies.ts';
import { halvesLeft, refusedIn, unstartedIn } from './fallout.ts';
import { gatesIn } from './gates.ts';
import { slotsOf } from './slots.ts';
import { axisOf, type Axis, type Span } from './spans.ts';
import { paceOf } from './summary.ts';

/** A shorter wait is Terraform's own work between two operations, or an error of rounding. */
const LEAST_WAIT: Record<Clock, number> = { recorded: 0.5, starts: 1, estimated: 1 };
/** An operation takes its slot before it is announced, to be planned again, so the slots never look quite full. */
const FULL = 0.75;
/** Nobody asks what took so long of an apply that is over sooner. */
const SLOW_SECONDS = 10;

function limitIn({ commands }: Run): number | undefined {
  const args = commands.findLast(({ phases }) => phases.some(({ name }) => /apply|destroy/.test(name)))?.args;
  return Number(/(?:^| )--?parallelism[= ](\d+)/.exec(args?.join(' ') ?? '')?.[1]) || undefined;
}

/** When each operation of the apply ran, and what it waited for. */
export function timelineOf(scene: Scene): Timeline | undefined {
  const axis = axisOf(scene.run);
  return axis && timelineOn(axis, scene, 'everything');
}

/** The short form, for an apply that was slow and shows why. */
export function paceIfSlow(scene: Scene): Pace | undefined {
  const axis = axisOf(scene.run);
  if (!axis?.spans.some(({ bar }) => bar.end >= SLOW_SECONDS)) return undefined;
  const pace = paceOf(timelineOn(axis, scene, 'chain'));
  return pace.steps.length > 0 ? pace : undefined;
}

/**
 * With `chain`, only the bars of the critical path say
 * what they waited for, and `unstarted` is empty: that is enough for the short form, and costs next to nothing.
 */
function timelineOn({ clock, began, spans }: Axis, scene: Scene, scope: 'everything' | 'chain'): Timeline {
  const { run } = scene;
  const dependencies = dependenciesIn(scene);
  const gatesOf = gatesIn(spans, dependencies);
  const slots = slotsOf(spans);
  const limit = limitIn(run);
  const positions = new Map(spans.map((span, position) => [span, position]));
  const positionOf = (span: Span) => positions.get(span) ?? 0;

  /** Fills in what a bar waited for, and gives the one whose end let it start. */
  const explain = memoize((span: Span): Span | undefined => {
    const { bar } = span;
    const gates = gatesOf(span);
    const [gate] = gates;
    const previous = slots.endedBefore(span.from);
    if (!dependencies.knows(blockOf(bar.address)) && previous !== gate?.span) {
      bar.after = previous && { bar: positionOf(previous), tie: 'order' };
      return previous;
    }
    const ready = gate?.span.bar.end ?? 0;
    bar.after = gate && { bar: positionOf(gate.span), tie: gate.tie };
    const valuesReady = gates.find(({ dependsOn }) => !dependsOn)?.span.bar.end ?? 0;
    if (gate?.dependsOn && ready - valuesReady >= LEAST_WAIT[clock])
      bar.held = { since: valuesReady, by: { ...gate.dependsOn, expression: undefined } };

    const waited = previous && previous !== gate?.span && previous.bar.end - ready >= LEAST_WAIT[clock];
    const tookItsSlot = waited && bar.start - previous.bar.end < LEAST_WAIT[clock] * 2;
    if (!tookItsSlot || slots.busy(ready, previous.bar.end) < FULL * (limit ?? slots.peak)) return gate?.span;
    bar.queued = { since: ready, behind: positionOf(previous) };
    return previous;
  });

  /** It failed as soon as all that it needs had ended, at a time that no account gives. */
  function refusal({ address, action }: Instance): Bar {
    const bar: Bar = { address, action: STEPS[action ?? 'update'], status: 'refused', start: 0, end: 0 };
    const [gate] = gatesOf({ bar, from: Infinity, to: Infinity });
    const time = gate?.span.bar.end ?? 0;
    return { ...bar, start: time, end: time, after: gate && { bar: positionOf(gate.span), tie: gate.tie } };
  }

  const chain: number[] = [];
  // A log that shows no end cannot say what waited for what.
  const hasEnds = spans.some(({ bar }) => !bar.open) || clock !== 'starts';
  const latest = spans.reduce((time, { bar }) => Math.max(time, bar.end), 0);
  const last = maxBy(spans, ({ bar, to }) => (bar.end === latest ? to : -1));
  for (let span = hasEnds ? last : undefined; span; span = explain(span)) chain.push(positionOf(span));
  const whole = scope === 'everything';
  if (whole) spans.forEach((span) => explain(span));

  return {
    clock,
    began,
    seconds: latest,
    peak: slots.peak,
    limit,
    bars: [...spans.map(({ bar }) => bar), ...(whole ? refusedIn(run, spans).map(refusal) : [])],
    chain: chain.reverse(),
    unstarted: whole ? halvesLeft(unstartedIn(run, dependencies), spans) : [],
  };
}

/** The call that a planned change would have made next. */
const STEPS: Record<NonNullable<Instance['action']>, Bar['action']> = {
  'no-op': 'update',
  create: 'create',
  read: 'read',
  update: 'update',
  replace: 'create',
  delete: 'delete',
  forget: 'delete',
};
