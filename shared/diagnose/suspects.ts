import type { Suspect } from '../model/finding.ts';
import { refOf } from '../model/ref.ts';
import { say } from '../model/text.ts';
import { asSuspect, candidatesFor } from './causes/missed-unknown.ts';
import { settleBy } from './gaps.ts';
import { declarationOf, itself, type Failure, type Verdict } from './verdict.ts';

const MOST_SUSPECTS = 8;

/** Without the configuration, the log can still say which results broke their plans. */
function toleratedSuspects({ scene }: Failure): Suspect[] {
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

/** No rule decides: say what could be behind it, most likely first. */
export function undetermined(failure: Failure): Verdict {
  const { scene, breaches } = failure;
  const isDeclared = declarationOf(failure) !== undefined;
  const upstream = isDeclared
    ? candidatesFor(failure).map((candidate) => asSuspect(scene, candidate))
    : toleratedSuspects(failure);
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
    !isDeclared
      ? say`The configuration of this resource is not in these files, so there is no telling what it reads.`
      : upstream.length > 1
        ? say`Several attributes that the failing value reads may have changed, and these files do not hold their values.`
        : say`Nothing that the failing value reads is on record as having changed.`,
  ];
  const suspects = [...upstream, ...general.filter((suspect) => suspect !== unseen || upstream.length === 0)].slice(
    0,
    MOST_SUSPECTS,
  );
  return {
    cause: null,
    confidence: 'undetermined',
    origin: null,
    grounds,
    suspects,
    settle: settleBy(scene, isDeclared),
  };
}
