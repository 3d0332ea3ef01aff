// What the rest of a pasted plan or apply says of an error, when there is no configuration to trace.
import { moduleOf, parseAddress, typeOf } from '../../model/address.ts';
import { memoizeWeakly } from '../../model/collections.ts';
import type { Cause, Suspect } from '../../model/finding.ts';
import type { Path } from '../../model/path.ts';
import type { Instance, Run } from '../../model/run.ts';
import { addressed, attributed, listed, say, type Text } from '../../model/text.ts';
import { children, hasUnknown, leaves, UNRECORDED, valueAt } from '../../model/value.ts';
import { writes } from '../../runs/plans.ts';
import { settleBy } from '../gaps.ts';
import { declarationOf, itself, type FailedCheck, type Verdict } from '../verdict.ts';
import { isTemplateVersion, suspectsByShape } from './shapes.ts';
import { shiftsOf, type Shift } from './shifts.ts';
import { sourcesNamedIn } from './sources.ts';

/** A shorter value may be in a text by chance. */
export const SHORTEST_TELLING = 12;
/** A paste has fewer. Among more, being changed too says nothing. */
const MOST_NEIGHBOURS = 200;
const MOST_BYSTANDERS = 3;

const changedIn = memoizeWeakly(({ instances }: Run) =>
  [...instances.values()].filter(
    ({ address, change, progress }) =>
      parseAddress(address)?.mode === 'managed' &&
      (change
        ? writes(change) && change.action !== 'delete' && progress !== 'failed' && progress !== 'not-started'
        : progress === 'finished'),
  ),
);

/** The other instances that were changed before the victim could be, or may have been. */
function neighboursOf({ scene, resource }: FailedCheck): Instance[] {
  const all = changedIn(scene.run)
    .slice(0, MOST_NEIGHBOURS + 2)
    .filter(({ address }) => address !== resource);
  return all.length > MOST_NEIGHBOURS ? [] : all;
}

const plannedOf = (instance: Instance) => instance.at('planned')?.value ?? UNRECORDED;

const suspectAt = ({ address }: Instance, path: Path, reason: Text): Suspect => ({
  cause: 'missed-unknown',
  origin: { resource: address, path },
  reason,
});

function holders(neighbours: Instance[], shifts: Shift[]): Suspect[] {
  const isLost = (text: string) =>
    text.length >= SHORTEST_TELLING &&
    shifts.some(({ was, now }) => was?.includes(text) && now?.includes(text) === false);
  return neighbours.flatMap((neighbour) =>
    leaves(plannedOf(neighbour)).flatMap(([path, leaf]) =>
      leaf.kind === 'string' && isLost(leaf.value)
        ? [
            suspectAt(
              neighbour,
              path,
              say`The plan changes that resource and keeps this attribute, whose value is in the error's old value and not in its new one.`,
            ),
          ]
        : [],
    ),
  );
}

function namesakes({ scene }: FailedCheck, neighbours: Instance[], shifts: Shift[]): Suspect[] {
  const kinds = [
    ...sourcesNamedIn(shifts.filter(({ now }) => now !== undefined)).flatMap(({ known }) => known ?? []),
    ...(shifts.some(isTemplateVersion) ? [{ type: 'aws_launch_template', attribute: 'latest_version' }] : []),
  ];
  return kinds.flatMap(({ type, attribute }) =>
    neighbours
      .filter((one) => typeOf(one.address) === type && !scene.wasCreated(one.address))
      // A value that the plan shows has spoken already.
      .filter((one) => valueAt(plannedOf(one), [attribute])?.kind === 'unrecorded')
      .map((one) =>
        suspectAt(
          one,
          [attribute],
          say`The error's values have the form of this attribute, and the apply changed that resource.`,
        ),
      ),
  );
}

/** The attributes of other instances that the error's values point at. */
export function pointedAt(failure: FailedCheck): Suspect[] {
  const [neighbours, shifts] = [neighboursOf(failure), shiftsOf(failure)];
  const held = holders(neighbours, shifts);
  return held.length > 0 ? held : namesakes(failure, neighbours, shifts);
}

/** Those that were merely updated in the same apply, which is when a provider keeps old values in its plan. */
export function bystanders(failure: FailedCheck): Suspect[] {
  const updated = neighboursOf(failure).filter(({ address, action }) =>
    action === null ? !failure.scene.wasCreated(address) : action === 'update',
  );
  const reason = say`This apply updated it. If the failing argument reads it, it may have changed an attribute that the plan showed as unchanged.`;
  return updated.length > MOST_BYSTANDERS ? [] : updated.map((one) => suspectAt(one, [], reason));
}

/** The error's values point at just one attribute. In another module it stays a suspect: no part of its way is seen. */
export function namedByValue(failure: FailedCheck): Verdict[] {
  const [only, another] = declarationOf(failure) ? [] : pointedAt(failure);
  if (!only?.origin || another || moduleOf(only.origin.resource) !== moduleOf(failure.resource ?? '')) return [];
  const grounds = [only.reason, say`Whether the failing argument reads it is not in these files.`];
  return [
    {
      cause: 'missed-unknown',
      confidence: 'likely',
      origin: only.origin,
      grounds,
      settle: settleBy(failure.scene, false),
    },
  ];
}

/** With nothing else to apply, nothing upstream can have broken its plan. */
export const isAlone = ({ scene: { run }, victim }: FailedCheck): boolean =>
  victim?.change !== undefined &&
  run.plans.some(({ cutOff }) => !cutOff) &&
  [...run.instances.values()].every(
    (other) => other === victim || (other.change ? !writes(other.change) : other.progress === undefined),
  );

const OUTSIDE: Cause[] = ['impure-input', 'provider-config'];

export function aloneInPlan(failure: FailedCheck): Verdict[] {
  const { scene, victim } = failure;
  if (!victim || declarationOf(failure) || !isAlone(failure)) return [];
  const shifts = shiftsOf(failure);
  const late = children(plannedOf(victim)).flatMap(([name, value]) => (hasUnknown(value) ? [attributed(name)] : []));
  const waits = [...scene.run.instances.values()].some(({ action }) => action === 'read');
  // With no read to wait for, an unknown may be no input, and one text for another is what a changed file gives.
  const mayBeFile = !waits && shifts.some(({ was, now }) => was && now !== '' && !/^(true|false)$/.test(was));
  if (late.length === 0 || mayBeFile || suspectsByShape(shifts, failure).some(({ cause }) => OUTSIDE.includes(cause)))
    return [];
  const grounds = [
    say`The plan changes nothing but ${addressed(victim.address)}, so no other resource can have changed a value that it reads.`,
    say`It had ${listed(late)} as unknown${waits ? ', and waited for a data source' : ''}.`,
  ];
  return [{ cause: 'unstable-replan', confidence: 'likely', origin: itself(failure), grounds }];
}
