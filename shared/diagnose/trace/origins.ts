import type { Evaluator, Source } from '../../config/evaluator.ts';
import { compare, type Comparison } from '../../diff/compare.ts';
import { differences } from '../../diff/differences.ts';
import { groupBy, uniqueBy } from '../../model/collections.ts';
import { hasUnrecorded, UNRECORDED } from '../../model/value.ts';
import type { Scene } from '../scene.ts';
import { isIgnored } from './readers.ts';
import { descend, reproduces, type Spot } from './spots.ts';
import { nameOf, surprisesIn, type Attribute, type Surprise } from './surprises.ts';

/** An upstream attribute that is on record as having changed, and that reaches a spot. */
export interface Origin extends Attribute {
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
    nameOf,
  );
  const letting = (happen: readonly Surprise[]) => {
    const names = new Set(happen.map(nameOf));
    return scene.suppose(
      everything.map((surprise) => ({
        ...surprise,
        value: names.has(nameOf(surprise)) ? surprise.actual : surprise.planned,
      })),
    );
  };
  const [planned, turnedOut] = [letting([]), letting(everything)];
  const valueIn = (evaluator: Evaluator) => descend(evaluator, spot)?.traced.value ?? UNRECORDED;
  const declaration = scene.configuration.declaration(spot.resource);
  const isKept = (scene.run.instances.get(spot.resource)?.action ?? 'no-op') === 'no-op';
  const moves = (evaluator: Evaluator) =>
    differences(valueIn(planned), valueIn(evaluator)).some(
      ({ path, before, after }) =>
        compare(before, after) === 'different' && !(isKept && isIgnored(declaration, [...spot.path, ...path])),
    );

  const [was, now] = [reproduces(planned, spot, 'was'), reproduces(turnedOut, spot, 'now')];
  const groups = groupBy(reaching, ({ surprise }) => nameOf({ ...surprise, path: surprise.path.slice(0, 1) }));
  const origins = [...groups.values()].flatMap((group): Origin[] => {
    const surprises = uniqueBy(
      group.map(({ surprise }) => surprise),
      nameOf,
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
  const upstream = originsOf(scene, { resource: origin.resource, path: origin.path }).filter(
    ({ suffices }) => suffices,
  );
  if (upstream.length === 0) return [origin];
  return upstream.map((further) => ({
    ...origin,
    resource: further.resource,
    path: further.path,
    surprises: further.surprises,
    route: [...further.route, ...origin.route],
  }));
}
