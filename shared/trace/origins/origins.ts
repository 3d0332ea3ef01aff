import type { Evaluator, Source } from '../../config/evaluator.ts';
import { groupBy, uniqueBy } from '../../model/collections.ts';
import { formatRef, type Ref } from '../../model/ref.ts';
import { hasUnrecorded, UNRECORDED, type Value } from '../../model/value.ts';
import { compare, type Comparison } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import type { Scene } from '../scene.ts';
import { candidatesOf } from './candidates.ts';
import { isHeldStill } from './readers.ts';
import { descend, reproduces, type Spot } from './spots.ts';
import { actualValue, isConfigured, plannedValue, surprisesIn, type Surprise } from './surprises.ts';

/** An upstream attribute that is on record as having changed, and that reaches a spot. */
export interface Origin extends Ref {
  surprises: Surprise[];
  route: Source[];
  /** Evaluation shows that it alone changes the spot. False where something unrecorded flows in too. */
  suffices: boolean;
  /** Whether evaluating with the planned values, and with the actual ones, gives what is recorded of the victim. */
  was: Comparison;
  now: Comparison;
}

/** Evaluates twice, with upstream values as planned and as they turned out. */
export function originsOf(scene: Scene, spot: Spot): Origin[] {
  const sources = descend(scene.evaluator('planned'), spot)?.traced.sources() ?? [];
  const reaching = sources.flatMap((source) => surprisesIn(scene, source).map((surprise) => ({ source, surprise })));
  if (reaching.length === 0) return [];

  const everything = uniqueBy(
    reaching.map(({ surprise }) => surprise),
    formatRef,
  );
  const letting = (happen: readonly Surprise[]) => {
    const names = new Set(happen.map(formatRef));
    return scene.suppose(
      everything.map((surprise) => ({
        ...surprise,
        value: names.has(formatRef(surprise)) ? surprise.actual : surprise.planned,
      })),
    );
  };
  const [planned, turnedOut] = [letting([]), letting(everything)];
  const valueIn = (evaluator: Evaluator) => descend(evaluator, spot)?.traced.value ?? UNRECORDED;
  const partsOf = (before: Value, after: Value) =>
    spot.swapsBlanks ? [{ path: [], before, after }] : differences(before, after);
  const moves = (evaluator: Evaluator) =>
    partsOf(valueIn(planned), valueIn(evaluator)).some(
      ({ path, before, after }) =>
        compare(before, after) === 'different' && !isHeldStill(scene, spot.resource, [...spot.path, ...path]),
    );

  const [was, now] = [reproduces(planned, spot, 'was'), reproduces(turnedOut, spot, 'now')];
  const groups = groupBy(reaching, ({ surprise }) => formatRef({ ...surprise, path: surprise.path.slice(0, 1) }));
  const origins = [...groups.values()].flatMap((group): Origin[] => {
    const surprises = uniqueBy(
      group.map(({ surprise }) => surprise),
      formatRef,
    );
    const [first] = surprises;
    const source = (group.find(({ source }) => !source.guard) ?? group[0])?.source;
    if (!first || !source) return [];
    const path = surprises.length === 1 ? first.path : first.path.slice(0, 1);
    return [
      { resource: first.resource, path, surprises, route: [source], suffices: moves(letting(surprises)), was, now },
    ];
  });
  const sufficient = origins.filter(({ suffices }) => suffices);
  const undecided = sufficient.length === 0 && (moves(turnedOut) || hasUnrecorded(valueIn(planned)));
  return (undecided ? origins : sufficient).flatMap((origin) => furtherUpstream(scene, origin));
}

/** Up to 0.11 a changed scalar passes unnoticed, so an attribute may only have handed the surprise on. */
function furtherUpstream(scene: Scene, origin: Origin): Origin[] {
  if (origin.path.length === 0) return [origin];
  const spot = { resource: origin.resource, path: origin.path };
  const onward = (further: Ref, route: Source[], rest: Partial<Origin>): Origin => ({
    ...origin,
    resource: further.resource,
    path: further.path,
    route: [...route, ...origin.route],
    ...rest,
  });
  const recorded = originsOf(scene, spot).filter(({ suffices }) => suffices);
  if (recorded.length > 0) return recorded.map((found) => onward(found, found.route, { surprises: found.surprises }));

  const moved = { ...spot, was: plannedValue(scene, spot), now: actualValue(scene, spot) };
  const [only, ...others] = candidatesOf(scene, moved).filter((candidate) => !isConfigured(scene, candidate));
  if (!only) return [origin];
  const surprises = [{ ...only, planned: plannedValue(scene, only), actual: actualValue(scene, only) }];
  return others.length > 0 ? [] : [onward(only, [only], { surprises, suffices: false })];
}
