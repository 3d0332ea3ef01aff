import { blockOf } from '../../model/address.ts';
import type { Suspect } from '../../model/finding.ts';
import { refOf } from '../../model/ref.ts';
import { addressed, say, type Text } from '../../model/text.ts';
import { hasUnrecorded } from '../../model/value.ts';
import { asSuspect, candidatesFor } from '../causes/missed-unknown.ts';
import { bystanders, isAlone, pointedAt } from '../clues/neighbours.ts';
import { suspectsByProblem } from '../clues/problems.ts';
import { suspectsByShape } from '../clues/shapes.ts';
import { shiftsOf } from '../clues/shifts.ts';
import { settleBy } from '../gaps.ts';
import { declarationOf, failingParts, itself, type FailedCheck, type Verdict } from '../verdict.ts';

const MOST_SUSPECTS = 8;

/** Without the configuration, the log can still say which results broke their plans. */
function toleratedSuspects({ scene }: FailedCheck): Suspect[] {
  return scene.run.applies
    .flatMap(({ tolerated }) => tolerated ?? [])
    .flatMap(({ breaches }) => breaches)
    .flatMap(({ resource, path, planned }): Suspect[] =>
      resource === null || planned?.kind === 'null'
        ? []
        : [
            {
              cause: 'missed-unknown',
              origin: refOf({ resource, path }),
              reason: say`The log shows that it changed against its plan. Whether the victim reads it is not in these files.`,
            },
          ],
    );
}

function suspectsInText(failure: FailedCheck): Suspect[] {
  const named = [...pointedAt(failure), ...toleratedSuspects(failure)];
  return [
    ...named,
    ...suspectsByShape(shiftsOf(failure), failure),
    ...suspectsByProblem(failure),
    ...(named.length > 0 ? [] : bystanders(failure)),
  ];
}

function whereToLook({ resource, breaches: [first] }: FailedCheck, isDeclared: boolean): Text {
  const argument = first?.path.length ? say`${{ path: first.path }} is` : say`its arguments are`;
  if (isDeclared) return say`These files do not hold all that ${argument} made of.`;
  const block = resource === null ? say`the resource that failed` : say`the block ${addressed(blockOf(resource))}`;
  return say`The configuration is not in these files. Look at what ${argument} set to in ${block}.`;
}

/** No rule decides: say what could be behind it, most likely first. */
export function undetermined(failure: FailedCheck): Verdict {
  const { scene, breaches } = failure;
  const isDeclared = declarationOf(failure) !== undefined;
  const traced = isDeclared ? candidatesFor(failure).map((candidate) => asSuspect(scene, candidate)) : [];
  // Where the configuration shows what the value is made of, its shape adds nothing.
  const isBlind =
    traced.length === 0 && (!isDeclared || failingParts(failure).some(({ value }) => hasUnrecorded(value)));
  const hinted = isBlind ? suspectsInText(failure) : [];
  const self = itself(failure);
  const unstable: Suspect = {
    cause: 'unstable-replan',
    origin: self && refOf(self),
    reason: say`The provider may have planned differently once an unknown input was known.`,
  };
  const unseen: Suspect = {
    cause: 'missed-unknown',
    origin: null,
    reason: say`The argument may read an attribute that was planned as unchanged, then changed.`,
  };
  const block: Suspect = {
    cause: 'unknown-block',
    origin: null,
    reason: say`The for_each of a dynamic block may have been unknown when planned.`,
  };
  const isValue = breaches.some(({ problem }) => ['changed', 'unmatched', 'sensitive'].includes(problem));
  const general = isValue
    ? [unseen, unstable]
    : breaches.some(({ problem }) => problem === 'length')
      ? [block, unstable, unseen]
      : [unstable, unseen];
  const grounds = [
    isBlind
      ? whereToLook(failure, isDeclared)
      : traced.length > 1
        ? say`Several attributes that the failing value reads may have changed, and these files do not hold their values.`
        : say`Nothing that the failing value reads is on record as having changed.`,
  ];
  const specific = [...traced, ...hinted];
  const suspects = [...specific, ...general.filter(({ cause }) => !specific.some((one) => one.cause === cause))]
    .filter(({ cause, origin }) => cause !== 'missed-unknown' || origin || !isAlone(failure))
    .slice(0, MOST_SUSPECTS);
  return {
    cause: null,
    confidence: 'undetermined',
    origin: null,
    grounds,
    suspects,
    settle: settleBy(scene, isDeclared),
  };
}
