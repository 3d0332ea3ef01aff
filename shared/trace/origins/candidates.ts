import type { Source, Traced } from '../../config/evaluator.ts';
import { memoizeWeakly, uniqueBy } from '../../model/collections.ts';
import { formatRef } from '../../model/ref.ts';
import type { Run } from '../../model/run.ts';
import { isOlder } from '../../model/tool.ts';
import {
  child,
  children,
  hasUnknown,
  hasUnrecorded,
  isPrimitive,
  NULL,
  primitiveText,
  valueAt,
  type Value,
} from '../../model/value.ts';
import { writes } from '../../runs/plans.ts';
import { attributeAt } from '../../runs/stages.ts';
import { compare, fits, type Comparison } from '../../values/compare.ts';
import type { Scene } from '../scene.ts';
import { countWord, footprintOf, hasShape, touchesChange } from './footprint.ts';
import { exposedTo, mayKeepOutputs, readsThroughOutputs, type Reader, type Wanted } from './readers.ts';
import { descend, lostElements, type Spot } from './spots.ts';
import { actualValue, isOpen, plannedValue } from './surprises.ts';

/** A source that may have changed, although the evidence does not record both of its values. */
export interface Candidate extends Source {
  /** Whether, with every other source as it turned out, changing this one alone turns the old text into the new. */
  fit: Comparison;
}

/** More sources than this in one string are not told apart, since each takes three evaluations. */
const MOST_FOOTPRINTS = 24;

/** A shorter value may be in a text by chance. */
const SHORTEST_TELLING = 12;

/** The sources of a spot that nothing rules out. */
export function candidatesOf(scene: Scene, spot: Spot): Candidate[] {
  const found = descend(scene.evaluator('planned'), spot);
  if (!found) return [];
  const start = found.exact ? spot : { resource: spot.resource, path: spot.path };
  const all = uniqueBy(
    movingLeaves(scene, start, found.traced).flatMap((leaf) => inLeaf(scene, leaf.spot, leaf.traced)),
    formatRef,
  );
  const left = all.filter((candidate) => !isHeldAlready(scene, spot, candidate) && !isVouchedFor(scene, candidate));
  const fitting = left.filter(({ fit }) => fit === 'same');
  return fitting.length > 0 ? fitting : left;
}

/** Splits a spot into its leaves, and drops those that are on record as having stayed. */
function movingLeaves(scene: Scene, spot: Spot, traced: Traced): { spot: Spot; traced: Traced }[] {
  const { resource, path, was } = spot;
  const turnedOut = descend(scene.evaluator('actual'), spot);
  const evaluated = turnedOut?.exact && !hasUnrecorded(turnedOut.traced.value) ? turnedOut.traced.value : undefined;
  const now = spot.now && !hasUnrecorded(spot.now) ? spot.now : evaluated;
  const isSame = was && now && (compare(was, now) === 'same' || (isPrimitive(now) && fits(now, was) === 'same'));
  const isSettled = isSame && !spot.lost && !spot.swapsBlanks;
  if (isSettled || was?.kind === 'unknown' || traced.value.kind === 'unknown') return [];

  const inner = children(traced.value);
  if (inner.length === 0) return [{ spot: { ...spot, now }, traced }];
  const lost = lostElements(spot);
  const isSet =
    traced.value.kind === 'sequence' &&
    (traced.value.type === 'set' || (was?.kind === 'sequence' && was.type === 'set'));
  // Any key that is not there leads to what may supply further ones.
  const rest = traced.value.kind === 'object' && traced.value.rest ? traced.at('') : undefined;
  const members = inner.flatMap(([step, part]) => {
    const below = traced.at(step);
    const here = { resource, path: [...path, step] };
    if (!below) return [];
    // The order of a configured set depends on its values, so its elements cannot be followed by position.
    if (traced.value.kind === 'sequence' && traced.value.type === 'set')
      return [{ spot: { resource, path }, traced: below }];
    if (lost.length > 0) {
      const isStillPlanned = (item?: Value) =>
        item && was?.kind === 'sequence' && was.items.some((other) => fits(item, other) === 'same');
      if (isStillPlanned(evaluated && child(evaluated, step))) return [];
      return lost
        .filter((element) => fits(part, element) !== 'different')
        .flatMap((element) => movingLeaves(scene, { ...here, was: element }, below));
    }
    return movingLeaves(
      scene,
      isSet ? here : { ...here, was: was && child(was, step), now: spot.now && child(spot.now, step) },
      below,
    );
  });
  return rest ? [...members, { spot: { resource, path }, traced: rest }] : members;
}

/** The new text holds a source's planned value as often as the old one did. */
function isStillThere(planned = '', was = '', now = ''): boolean {
  const before = planned.length >= SHORTEST_TELLING ? countWord(was, planned) : 0;
  return before > 0 && countWord(now, planned) >= before;
}

function inLeaf(scene: Scene, spot: Spot, traced: Traced): Candidate[] {
  const sources = traced.sources();
  const [was, now] = [primitiveText(spot.was), primitiveText(spot.now)];
  return sources
    .filter((source) => isOpen(scene, source) && !isStillThere(primitiveText(plannedValue(scene, source)), was, now))
    .flatMap((source): Candidate[] => {
      const canTell = was !== undefined && !source.guard && sources.length <= MOST_FOOTPRINTS;
      const footprint = canTell
        ? footprintOf(
            scene,
            spot,
            source,
            sources.filter(({ guard }) => !guard),
          )
        : undefined;
      if (!footprint || was === undefined) return [{ ...source, fit: 'unsure' }];
      if (now !== undefined && !touchesChange(footprint, was, now)) return [];
      const hasBothShapes = hasShape(footprint, was) && (now === undefined || hasShape(footprint, now));
      return [{ ...source, fit: hasBothShapes ? 'same' : 'different' }];
    });
}

/** The victim held the source's final value before the apply began, so that value is not new. */
function isHeldAlready(scene: Scene, spot: Spot, source: Source): boolean {
  const actual = primitiveText(actualValue(scene, source));
  const held = primitiveText(valueAt(scene.run.instances.get(spot.resource)?.at('prior')?.value ?? NULL, spot.path));
  // Where the plan's own text is known it has spoken already.
  return (
    primitiveText(spot.was) === undefined &&
    actual !== undefined &&
    actual.length >= SHORTEST_TELLING &&
    held?.includes(actual) === true
  );
}

const wasApplied: Wanted = ({ run }, address) => {
  const instance = run.instances.get(address);
  return instance?.progress === 'finished' && instance.change !== undefined && writes(instance.change);
};

const checksReaders = memoizeWeakly(({ tool, applies, diagnostics }: Run) => {
  const printsDiffs = applies.some(({ operations }) => operations.some(({ replanned }) => replanned));
  return !isOlder(tool.version, '0.12') && !printsDiffs && !diagnostics.some(({ attempts }) => attempts);
});

/** Since 0.12, a reader that was planned with an attribute's value and then applied shows that the value held. */
function isVouchedFor(scene: Scene, source: Source): boolean {
  const { run } = scene;
  if (!checksReaders(run)) return false;
  const sawItAgain = (reader: Reader) => !mayKeepOutputs(run) || !readsThroughOutputs(reader);
  return exposedTo(scene, source, wasApplied)
    .filter(sawItAgain)
    .some(({ resource, argument, sources, traced }) => {
      const planned = attributeAt(run.instances.get(resource), 'planned', argument);
      const wasKnown = traced.value.kind === 'unrecorded' ? !hasUnknown(planned) : planned.kind !== 'unknown';
      return wasKnown && sources.some(({ guard }) => !guard);
    });
}
