import type { Source } from '../../config/evaluator.ts';
import type { Breach } from '../../model/apply.ts';
import { groupBy, maxBy, memoizeWeakly, uniqueBy } from '../../model/collections.ts';
import type { Contrast, Suspect } from '../../model/finding.ts';
import { formatRef, refOf, type Ref } from '../../model/ref.ts';
import { addressed, say, those, type Text } from '../../model/text.ts';
import type { Value } from '../../model/value.ts';
import { candidatesOf, type Candidate } from '../../trace/origins/candidates.ts';
import { originsOf, type Origin } from '../../trace/origins/origins.ts';
import { spotOf, type Spot } from '../../trace/origins/spots.ts';
import { actualValue, isConfigured, isOpen, plannedValue, surprisesIn } from '../../trace/origins/surprises.ts';
import type { Scene } from '../../trace/scene.ts';
import { textsOf } from '../../values/compare.ts';
import { settleBy } from '../gaps.ts';
import { offenderOf } from '../offenders.ts';
import { settingsOf } from '../provider-settings.ts';
import { argumentOf, hasOtherAction, type FailedCheck, type Verdict } from '../verdict.ts';

/** An argument that turned unknown, or that a replacement starts without, was not changed by a value that it reads. */
function spotsOf(failure: FailedCheck): Spot[] {
  const { victim, breaches } = failure;
  const isReset = ({ problem, found }: Breach) =>
    problem === 'became-unknown' || (hasOtherAction(failure) && found?.kind === 'null');
  const moved = breaches.filter((breach) => breach.path.length > 0 && !isReset(breach));
  return victim ? moved.map((breach) => spotOf(victim, breach)) : [];
}

const contrast = ({ resource, path }: Ref, planned: Value, actual: Value): Contrast => ({
  resource,
  path,
  from: { stage: 'planned', value: planned },
  to: { stage: 'actual', value: actual },
});

/** Both values of the origin are on record. */
export function recordedMissedUnknown(failure: FailedCheck): Verdict[] {
  const { scene } = failure;
  const found = spotsOf(failure).flatMap((spot) => originsOf(scene, spot).filter((origin) => isCredible(origin, spot)));
  return [...groupBy(found, ({ resource, path }) => formatRef({ resource, path: path.slice(0, 1) })).values()].flatMap(
    (group) => {
      const best = maxBy(group, (origin) => Number(isProven(scene, origin)));
      return best ? [fromRecord(scene, best)] : [];
    },
  );
}

/**
 * Evaluation that gives neither recorded value may have taken another branch than Terraform did. The origin then needs
 * some other tie to the victim: its values in the error, or a digest there, which a provider stores for long arguments.
 */
function isCredible({ was, now, surprises }: Origin, spot: Spot): boolean {
  if (was !== 'different' || now === 'same') return true;
  const [before = '', after = ''] = [spot.lost ?? spot.was, spot.now].map(
    (value) => value && textsOf(value).join('\n'),
  );
  const shows = (text: string, value: Value) => textsOf(value).some((part) => text.includes(part));
  return (
    /^[\da-f]{32,}$/.test(before) ||
    surprises.some(({ planned, actual }) => shows(before, planned) || shows(after, actual))
  );
}

const isProven = ({ run }: Scene, { suffices, was, now }: Origin): boolean =>
  suffices && was === 'same' && (now === 'same' || (now === 'unsure' && !run.superseded && run.plans.length > 0));

export function fromRecord(scene: Scene, origin: Origin): Verdict {
  const { suffices, was, now, surprises, route, among } = origin;
  const proven = isProven(scene, origin);
  const grounds = those(
    say`${{ ref: origin }} was planned as known, and the apply gave it another value.`,
    suffices
      ? say`Evaluating the configuration with that one change, and no other, changes the failing value.`
      : say`The failing value is computed from it, together with something that these files do not hold.`,
    was === 'same' && say`With the planned values, evaluation gives exactly what was planned for the victim.`,
    now === 'same' && say`With the actual values, it gives exactly the new value on record.`,
    (was === 'different' || now === 'different') &&
      say`Evaluation does not give the recorded value: the files may have been edited, a -var may be missing, or the provider rewrites it.`,
    !proven &&
      scene.run.superseded &&
      say`The state holds later changes too, so the new value may come from another run.`,
  );
  return {
    cause: 'missed-unknown',
    confidence: proven ? 'proven' : 'likely',
    origin: { resource: origin.resource, path: origin.path },
    route,
    among,
    grounds,
    originValues: surprises.map((surprise) => contrast(surprise, surprise.planned, surprise.actual)),
    settle: proven ? undefined : settleBy(scene),
  };
}

/** The sources that nothing rules out, most likely first. */
export const candidatesFor = memoizeWeakly((failure: FailedCheck): readonly Candidate[] => {
  const { scene } = failure;
  const all = uniqueBy(
    spotsOf(failure).flatMap((spot) => candidatesOf(scene, spot)),
    formatRef,
  );
  // A provider seldom changes what the user configured, and without a plan the apply's output shows what was touched.
  const weight = (candidate: Candidate) =>
    4 * Number(!isConfigured(scene, candidate)) +
    2 * Number(scene.run.instances.get(candidate.resource)?.progress === 'finished') +
    Number(offenderOf(candidate, 'missed-unknown') !== undefined);
  return all.sort((a, b) => weight(b) - weight(a));
});

/** The origin's values are not both on record, and one candidate is left. `known` are the origins of other victims. */
export function inferredMissedUnknown(failure: FailedCheck, known: ReadonlySet<string>): Verdict[] {
  const { scene } = failure;
  const candidates = candidatesFor(failure);
  const shared = candidates.filter((candidate) => known.has(formatRef(candidate)));
  if (shared.length > 0) {
    return shared.map((candidate) =>
      fromElimination(scene, candidate, say`Another victim of this apply shows that it changed.`),
    );
  }
  const computed = candidates.filter((candidate) => !isConfigured(scene, candidate));
  const applied = computed.filter(({ resource }) => scene.run.instances.get(resource)?.progress === 'finished');
  const [only, ...others] = applied.length > 0 ? applied : computed;
  if (!only || others.length > 0) return [];
  return [
    fromElimination(
      scene,
      only,
      say`Of all that the failing value reads, it is the only computed attribute that can have changed.`,
    ),
  ];
}

/** The victim does not set the attribute, and its provider block reads the origin. */
export function missedInProvider(failure: FailedCheck): Verdict[] {
  const { scene, breaches } = failure;
  if (argumentOf(failure) || breaches.every(({ problem }) => problem === 'became-unknown')) return [];
  const settings = settingsOf(failure).filter(({ tie }) => tie);
  const sources = uniqueBy(
    settings.filter(({ tie }) => tie === settings[0]?.tie).flatMap(({ traced }) => traced.sources()),
    formatRef,
  );
  const changed = sources.filter((source) => surprisesIn(scene, source).length > 0);
  const open = sources.filter((source) => isOpen(scene, source) && !isConfigured(scene, source));
  const origins = changed.length > 0 || open.length > 1 ? changed : open;
  return origins.map((source) =>
    fromElimination(scene, source, say`It reaches the victim through the provider block.`),
  );
}

export function fromElimination(scene: Scene, candidate: Source, reason: Text): Verdict {
  const isPlanned = scene.run.instances.get(candidate.resource)?.change !== undefined;
  return {
    cause: 'missed-unknown',
    confidence: 'likely',
    origin: { resource: candidate.resource, path: candidate.path },
    route: [candidate],
    grounds: [
      isPlanned
        ? say`The plan changes ${addressed(candidate.resource)} and does not mark ${{ ref: candidate }} as unknown.`
        : say`The failing value is computed from ${{ ref: candidate }}.`,
      reason,
      ...(isOpen(scene, candidate) ? [say`These files do not hold both its planned and its actual value.`] : []),
    ],
    originValues: [contrast(candidate, plannedValue(scene, candidate), actualValue(scene, candidate))],
    settle: isOpen(scene, candidate) ? settleBy(scene) : undefined,
  };
}

export const asSuspect = (scene: Scene, candidate: Candidate): Suspect => ({
  cause: 'missed-unknown',
  origin: refOf(candidate),
  reason: isConfigured(scene, candidate)
    ? say`The failing value reads it. It is configured, and providers seldom change that.`
    : say`The failing value reads it, and it was not planned as unknown.`,
});
