import { groupBy, maxBy } from '../../model/collections.ts';
import { formatRef } from '../../model/ref.ts';
import type { Scene } from '../../trace/scene.ts';
import { coreBug } from '../causes/core-bug.ts';
import { environment } from '../causes/environment.ts';
import { ignoreChanges } from '../causes/ignore-changes.ts';
import { changedInput } from '../causes/impure-input.ts';
import {
  candidatesFor,
  inferredMissedUnknown,
  missedInProvider,
  recordedMissedUnknown,
} from '../causes/missed-unknown.ts';
import { planOverridesConfig } from '../causes/plan-overrides-config.ts';
import { providerConfig } from '../causes/provider-config.ts';
import { providerResult } from '../causes/provider-result.ts';
import { readAfterWrite } from '../causes/read-after-write.ts';
import { lateMark } from '../causes/sensitivity.ts';
import { unknownAfterApply } from '../causes/unknown-after-apply.ts';
import { unknownBlock } from '../causes/unknown-block.ts';
import { unstableReplan } from '../causes/unstable-replan.ts';
import { withKin } from '../clues/kin.ts';
import { aloneInPlan, namedByValue } from '../clues/neighbours.ts';
import {
  argumentOf,
  argumentsOf,
  firstVerdicts,
  hasOtherAction,
  type FailedCheck,
  type Judged,
  type Verdict,
} from '../verdict.ts';
import { asFarAsRead, isUnread, unread } from './partial.ts';
import { failuresOf } from './reported.ts';
import { undetermined } from './suspects.ts';

type OnFailure = Judged & { symptom: FailedCheck };
type Rule = (failure: FailedCheck, known: ReadonlySet<string>) => Verdict[];

/** Causes with evidence of their own, the strongest first. */
const DIRECT: Record<FailedCheck['kind'], Rule[]> = {
  'invalid-plan': [coreBug, planOverridesConfig],
  'inconsistent-result': [unknownAfterApply, readAfterWrite, coreBug, providerResult],
  'inconsistent-plan': [
    coreBug,
    recordedMissedUnknown,
    unknownBlock,
    lateMark,
    ignoreChanges,
    environment,
    changedInput,
    inferredMissedUnknown,
    missedInProvider,
    namedByValue,
  ],
};

/** Causes that hold only once nothing else on the same victim explains the breach. */
const RESIDUAL: Rule[] = [providerConfig, unstableReplan, aloneInPlan];

/** The origins that these verdicts show to have changed. */
export const changedOrigins = (judged: readonly Judged[]): Set<string> =>
  new Set(
    judged.flatMap(({ verdict }) =>
      verdict.cause === 'missed-unknown' && verdict.origin ? [formatRef(verdict.origin)] : [],
    ),
  );

/** A verdict on each error that Terraform reported. */
export function judgeFailures(scene: Scene): Judged[] {
  const failures = failuresOf(scene);
  const direct = (symptom: FailedCheck, known: ReadonlySet<string>): OnFailure[] =>
    (isUnread(symptom) ? [unread()] : firstVerdicts(DIRECT[symptom.kind], symptom, known)).map((verdict) => ({
      symptom,
      verdict,
    }));
  const alone = failures.map((failure) => ({ failure, judged: direct(failure, new Set()) }));
  // One victim's origin may settle another's.
  const known = changedOrigins(alone.flatMap(({ judged }) => judged));
  const together = alone.map(({ failure, judged }) => ({
    failure,
    judged: judged.length === 0 && known.size > 0 ? direct(failure, known) : judged,
  }));

  const all = [...groupBy(together, ({ failure }) => `${failure.kind} ${failure.resource}`).values()].flatMap(
    (onVictim) => {
      const open = onVictim.filter(({ judged }) => judged.length === 0).map(({ failure }) => failure);
      const residual = (symptom: FailedCheck): OnFailure => ({
        symptom,
        verdict: firstVerdicts(RESIDUAL, symptom, known)[0] ?? undetermined(symptom),
      });
      const leaders = [
        ...onVictim.flatMap(({ judged }) => judged),
        ...open.filter((failure) => !mayBeFallout(failure)).map(residual),
      ];
      const fallout = open.filter(mayBeFallout).map((failure): OnFailure => {
        const kin = maxBy(leaders, ({ symptom }) => Number(failure.attribute?.startsWith(symptom.attribute ?? '')));
        const { resource, attribute } = failure;
        const followers = resource === null || attribute === null ? [] : [{ resource, path: [attribute] }];
        return kin ? { symptom: failure, verdict: { ...kin.verdict, fallout: followers } } : residual(failure);
      });
      return [...leaders, ...fallout];
    },
  );
  return withKin(all.map(({ symptom, verdict }) => ({ symptom, verdict: asFarAsRead(symptom, verdict) })));
}

/** What the provider computes, gives up knowing or resets for a replacement moves with the victim's arguments. */
function mayBeFallout(failure: FailedCheck): boolean {
  const isComputed = argumentsOf(failure).length > 0 && !argumentOf(failure);
  const turnedUnknown = failure.breaches.every(({ problem }) => problem === 'became-unknown');
  const isReset = hasOtherAction(failure) && candidatesFor(failure).length === 0;
  return failure.attribute === null || isComputed || turnedUnknown || isReset;
}
