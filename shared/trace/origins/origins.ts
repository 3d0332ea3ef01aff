import type { Evaluator, Source } from '../../config/evaluator.ts';
import type { Address } from '../../model/address.ts';
import { groupBy, memoize, uniqueBy } from '../../model/collections.ts';
import { formatRef, type Ref } from '../../model/ref.ts';
import { formatValue, hasUnrecorded, UNRECORDED, valueAt, type Value } from '../../model/value.ts';
import { compare, type Comparison } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import { withValuesAt } from '../../values/patch.ts';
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
  /** How many changed attributes reach the spot, where they are too many to be named. */
  among?: number;
}

/** Each takes an evaluation of its own, and is a finding of its own. */
const MOST_ORIGINS = 20;

/** Evaluates twice, with upstream values as planned and as they turned out. */
export function originsOf(scene: Scene, spot: Spot): Origin[] {
  const sources = descend(scene.evaluator('planned'), spot)?.traced.sources() ?? [];
  const reaching = sources.flatMap((source) => surprisesIn(scene, source).map((surprise) => ({ source, surprise })));
  if (reaching.length === 0) return [];

  const everything = uniqueBy(
    reaching.map(({ surprise }) => surprise),
    formatRef,
  );
  const letting = (happen: readonly Surprise[]) =>
    scene.suppose(happen.map(({ resource, path, actual }) => ({ resource, path, value: actual })));
  const planned = scene.evaluator('planned');
  const turnedOut = areAllThatChanged(scene, spot, everything) ? scene.evaluator('actual') : letting(everything);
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
  const origins = [...groups.values()].flatMap((group) => {
    const surprises = uniqueBy(
      group.map(({ surprise }) => surprise),
      formatRef,
    );
    const [first] = surprises;
    const source = (group.find(({ source }) => !source.guard) ?? group[0])?.source;
    if (!first || !source) return [];
    const path = surprises.length === 1 ? first.path : first.path.slice(0, 1);
    return [{ resource: first.resource, path, surprises, route: [source], was, now }];
  });
  const sufficient = sufficientAmong(origins, (some) =>
    moves(some.length === origins.length ? turnedOut : letting(some.flatMap(({ surprises }) => surprises))),
  );
  const suffices = sufficient.length > 0;
  const found = suffices ? sufficient : moves(turnedOut) || hasUnrecorded(valueIn(planned)) ? origins : [];
  const among = found.length > MOST_ORIGINS ? origins.length : undefined;
  return found.slice(0, MOST_ORIGINS).flatMap((origin) => furtherUpstream(scene, { ...origin, suffices, among }));
}

/** Those that are enough alone, until there are too many. Of a great many, a half that does nothing is passed over. */
function sufficientAmong<Item>(items: Item[], areEnough: (some: Item[]) => boolean, found: Item[] = []): Item[] {
  if (items.length === 0 || found.length > MOST_ORIGINS) return found;
  if (items.length === 1) return areEnough(items) ? [...found, ...items] : found;
  if (items.length > MOST_ORIGINS && !areEnough(items)) return found;
  const half = items.length >> 1;
  return sufficientAmong(items.slice(half), areEnough, sufficientAmong(items.slice(0, half), areEnough, found));
}

/**
 * Whether all that a spot reads after the apply is as planned, but for these. The run's one evaluation then serves,
 * where a new one would work out a whole `for_each` again for each of its instances.
 */
function areAllThatChanged(scene: Scene, spot: Spot, surprises: Surprise[]): boolean {
  const byResource = groupBy(surprises, ({ resource }) => resource);
  const supposedOf = memoize((resource: Address) => {
    const parts = (byResource.get(resource) ?? []).map(({ path, actual }) => ({ path, value: actual }));
    return withValuesAt(scene.world('planned').read(resource), parts);
  });
  return (descend(scene.evaluator('actual'), spot)?.traced.sources() ?? []).every(({ resource, path }) => {
    const supposed = valueAt(supposedOf(resource), path);
    const actual = valueAt(scene.world('actual').read(resource), path);
    return supposed && actual && compare(supposed, actual) === 'same' && formatValue(supposed) === formatValue(actual);
  });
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
