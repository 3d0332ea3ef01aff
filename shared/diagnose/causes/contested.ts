import { groupBy } from '../../model/collections.ts';
import { addressed, attributed, say } from '../../model/text.ts';
import { sequence, type Value } from '../../model/value.ts';
import { changedAttributes } from '../../runs/standing.ts';
import { actionOf } from '../../trace/surprises.ts';
import { compare, textsOf } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import { claimOn, isSameObject, ownersOf, rivalsOf } from '../rivals.ts';
import { argumentOf, firstVerdicts, type Recurrence, type Verdict } from '../verdict.ts';

/** What a change takes away: old values, those of one element together. */
function removedBy(before: Value, after: Value): Value[] {
  const parts = differences(before, after).filter((part) => part.after.kind !== 'unknown');
  const groups = groupBy(parts, (part) => (before.kind === 'sequence' ? part.path[0] : part));
  return [...groups.values()].map((group) => sequence(group.map((part) => part.before)));
}

/** Any two resources may agree on a switch by chance. */
const isTelling = (value: Value): boolean => textsOf(value).some((text) => text !== 'true' && text !== '1');

export function contested(recurrence: Recurrence): Verdict[] {
  const { scene, victim, change, before, after } = recurrence;
  if (change.action === 'create') return undoneBy(recurrence);
  const removed = removedBy(before, after);
  // Where the apply wrote neither side, the value was put there from outside.
  const mayHaveWritten = (resource: string) =>
    actionOf(scene, resource) !== 'no-op' || recurrence.written || recurrence.remembered;
  const claims = (removed.length > 0 ? rivalsOf(scene, victim) : [])
    .filter(({ resource }) => mayHaveWritten(resource))
    .flatMap((rival) => {
      const path = removed.map((part) => claimOn(scene, rival, part)).find((found) => found);
      return path ? [{ ...rival, path }] : [];
    });
  const [rival, ...others] = claims;
  if (!rival) return firstVerdicts([overwrittenByOwner, twinOf], recurrence);
  const grounds = [
    say`${addressed(rival.resource)} points at the same remote object through ${attributed(rival.link)}.`,
    say`What the next plan would take away is exactly what that resource sets.`,
  ];
  const proven = others.length === 0 && removed.some(isTelling) && scene.run.after !== undefined;
  return [{ cause: 'contested', confidence: proven ? 'proven' : 'likely', origin: rival, grounds }];
}

/** The victim is the standalone half, and the apply has just set the same thing inline on what it points at. */
function overwrittenByOwner({ scene, victim, before, after }: Recurrence): Verdict[] {
  const removed = removedBy(before, after).filter(isTelling);
  const [origin] = (removed.length > 0 ? ownersOf(scene, victim) : []).flatMap(
    ({ address: resource, change, progress }) => {
      const written = change && progress === 'finished' ? changedAttributes(change).map(({ name }) => name) : [];
      const claims = removed.map((part) => claimOn(scene, { resource, link: '' }, part));
      const path = claims.find((claim) => written.includes(String(claim?.[0])));
      return path ? [{ resource, path }] : [];
    },
  );
  if (!origin) return [];
  const grounds = [
    say`${addressed(victim.address)} points at ${addressed(origin.resource)}, and the next plan would take away exactly what the apply set there.`,
  ];
  return [{ cause: 'contested', confidence: 'likely', origin, grounds }];
}

/** Plan text hides a sensitive value, but two resources may be seen to have one id and to set it differently. */
function twinOf(recurrence: Recurrence): Verdict[] {
  const { scene, victim, attribute, before } = recurrence;
  const mine = before.kind === 'unrecorded' ? argumentOf(recurrence, 'actual') : undefined;
  const twin = (mine ? rivalsOf(scene, victim) : []).find(({ resource, link }) => {
    const theirs = isSameObject(link) ? argumentOf({ scene, resource, attribute }, 'actual') : undefined;
    return mine && theirs && compare(mine.value, theirs.value) === 'different';
  });
  if (!twin || attribute === null) return [];
  const grounds = [say`${addressed(twin.resource)} has the same id, and gives ${attributed(attribute)} another value.`];
  return [
    { cause: 'contested', confidence: 'likely', origin: { resource: twin.resource, path: [attribute] }, grounds },
  ];
}

/** The other half of the cycle: the apply took away what this instance manages, and the next plan creates it again. */
function undoneBy({ scene, resource }: Recurrence): Verdict[] {
  const updated = [...scene.run.instances.values()].filter(
    ({ action, progress }) => action === 'update' && progress === 'finished',
  );
  return updated.flatMap((owner): Verdict[] => {
    const rival = rivalsOf(scene, owner).find((found) => found.resource === resource);
    const edits = rival && owner.change ? changedAttributes(owner.change) : [];
    const taken = edits.find(({ before, after }) =>
      removedBy(before, after).some((part) => rival && claimOn(scene, rival, part)),
    );
    if (!taken) return [];
    const grounds = [
      say`The apply removed from ${{ ref: { resource: owner.address, path: [taken.name] } }} exactly what ${addressed(resource)} sets, and the next plan creates it again.`,
    ];
    return [
      { cause: 'contested', confidence: 'likely', origin: { resource: owner.address, path: [taken.name] }, grounds },
    ];
  });
}
