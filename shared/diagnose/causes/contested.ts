import { typeOf } from '../../model/address.ts';
import { groupBy, memoizeWeakly, uniqueBy } from '../../model/collections.ts';
import type { Ref } from '../../model/ref.ts';
import type { Instance } from '../../model/run.ts';
import { addressed, attributed, say, type Text } from '../../model/text.ts';
import { isUnshown } from '../../model/value.ts';
import { changedAttributes, type ChangedAttribute } from '../../runs/standing.ts';
import { actionOf } from '../../trace/origins/surprises.ts';
import type { Scene } from '../../trace/scene.ts';
import { compare } from '../../values/compare.ts';
import { claimOn, keyClaims, removalsIn, wordsOf, type Removal } from '../recurrences/claims.ts';
import { ownersOf, rivalsOf } from '../recurrences/rivals.ts';
import { argumentOf, firstVerdicts, type Recurrence, type Verdict } from '../verdict.ts';

/** Another instance that sets what an edit takes away. */
interface Claim extends Ref {
  ground: Text;
  /** Chance is no explanation. */
  isSure: boolean;
}

/** Any two resources may agree on a switch by chance. */
const isTelling = ({ value }: Removal): boolean => wordsOf(value).some((text) => text !== 'true' && text !== '1');

const stems = (name: string) => name.split('_').map((word) => word.replace(/(ies|y|s)$/, ''));

function claimsAgainst(scene: Scene, owner: Instance, edit: ChangedAttribute): Claim[] {
  const removals = removalsIn(owner.address, edit);
  if (removals.length === 0) return [];
  const byKey = keyClaims(scene, owner.address, edit).map(({ resource, path }) => ({
    resource,
    path,
    ground: say`${addressed(resource)} writes the same key.`,
    isSure: true,
  }));
  const byObject = rivalsOf(scene, owner).flatMap((rival) => {
    const { resource, link, isSameObject } = rival;
    const ground = say`${addressed(resource)} points at the same remote object through ${attributed(link)}.`;
    return removals.flatMap((removal) => {
      const path = claimOn(scene, rival, removal);
      if (!path) return [];
      // One word in common with a resource that merely points here, and is about something else, may be chance.
      const isRelated = stems(edit.name).some((stem) => stems(`${typeOf(resource)}_${path[0]}`).includes(stem));
      const isSure = isTelling(removal) && (isSameObject || isRelated || wordsOf(removal.value).length > 1);
      return [{ resource, path, ground, isSure }];
    });
  });
  return uniqueBy([...byKey, ...byObject], ({ resource }) => resource);
}

const editOf = ({ attribute, before, after }: Recurrence): ChangedAttribute => ({
  name: attribute ?? '',
  before,
  after,
});

export function contested(recurrence: Recurrence): Verdict[] {
  const { scene, victim, change } = recurrence;
  if (change.action === 'create') return undoneBy(recurrence);
  // Where the apply wrote neither side, the value was put there from outside.
  const mayHaveWritten = ({ resource }: Claim) =>
    actionOf(scene, resource) !== 'no-op' || recurrence.written || recurrence.remembered;
  const [rival, ...others] = claimsAgainst(scene, victim, editOf(recurrence)).filter(mayHaveWritten);
  if (!rival) return firstVerdicts([overwrittenByOwner, twinOf, undoneBy], recurrence);
  const grounds = [rival.ground, say`What the next plan would take away is exactly what that resource sets.`];
  const proven = others.length === 0 && rival.isSure && scene.run.after !== undefined;
  const origin = { resource: rival.resource, path: rival.path };
  return [{ cause: 'contested', confidence: proven ? 'proven' : 'likely', origin, grounds }];
}

const writtenBy = ({ change, progress }: Instance): ChangedAttribute[] =>
  change && progress === 'finished' ? changedAttributes(change) : [];

/** The victim is the standalone half, and the apply has just set the same thing inline on what it points at. */
function overwrittenByOwner(recurrence: Recurrence): Verdict[] {
  const { scene, victim } = recurrence;
  const removals = removalsIn(victim.address, editOf(recurrence)).filter(isTelling);
  const [origin] = (removals.length > 0 ? ownersOf(scene, victim) : []).flatMap((owner) => {
    const resource = owner.address;
    const claims = removals.map((removal) => claimOn(scene, { resource, link: '' }, removal));
    const path = claims.find((claim) => writtenBy(owner).some(({ name }) => name === claim?.[0]));
    return path ? [{ resource, path }] : [];
  });
  if (!origin) return [];
  const grounds = [
    say`${addressed(victim.address)} points at ${addressed(origin.resource)}, and the next plan would take away exactly what the apply set there.`,
  ];
  return [{ cause: 'contested', confidence: 'likely', origin, isOriginWider: true, grounds }];
}

/** Plan text hides a sensitive value, but two resources may be seen to be one object and to set it differently. */
function twinOf(recurrence: Recurrence): Verdict[] {
  const { scene, victim, attribute, before } = recurrence;
  const mine = isUnshown(before) ? argumentOf(recurrence, 'actual') : undefined;
  const twin = (mine ? rivalsOf(scene, victim) : []).find(({ resource, isSameObject }) => {
    const theirs = isSameObject ? argumentOf({ scene, resource, attribute }, 'actual') : undefined;
    return mine && theirs && compare(mine.value, theirs.value) === 'different';
  });
  if (!twin || attribute === null) return [];
  const grounds = [
    say`${addressed(twin.resource)} is the same remote object, and gives ${attributed(attribute)} another value.`,
  ];
  return [
    { cause: 'contested', confidence: 'likely', origin: { resource: twin.resource, path: [attribute] }, grounds },
  ];
}

/** What the apply's updates took away, by the instance that sets it. */
const undoingsIn = memoizeWeakly((scene: Scene) => {
  const updated = [...scene.run.instances.values()].filter(({ action }) => action === 'update');
  const undoings = updated.flatMap((owner) =>
    writtenBy(owner).flatMap((edit) =>
      claimsAgainst(scene, owner, edit).map((claim) => ({
        origin: { resource: owner.address, path: [edit.name] },
        left: wordsOf(edit.after),
        claim,
      })),
    ),
  );
  return groupBy(undoings, ({ claim }) => claim.resource);
});

/** The other half of the cycle: the apply took away what this instance manages, and the next plan puts it back. */
function undoneBy(recurrence: Recurrence): Verdict[] {
  const { scene, resource, attribute } = recurrence;
  // A value that the apply did not leave there came from outside.
  const found = removalsIn(resource, editOf(recurrence)).flatMap(({ value }) => wordsOf(value));
  const undone = (undoingsIn(scene).get(resource) ?? []).filter(
    ({ claim, left }) =>
      attribute === null || (claim.isSure && claim.path[0] === attribute && found.every((word) => left.includes(word))),
  );
  return uniqueBy(undone, ({ origin }) => origin.resource).map(({ origin }) => ({
    cause: 'contested',
    confidence: 'likely',
    origin,
    isOriginWider: true,
    grounds: [
      say`The apply removed from ${{ ref: origin }} exactly what ${addressed(resource)} sets, and the next plan puts it back.`,
    ],
  }));
}
