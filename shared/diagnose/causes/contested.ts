import { isBlank } from '../../diff/compare.ts';
import { differences } from '../../diff/differences.ts';
import { changedAttributes } from '../../diff/runs/standing.ts';
import { attributeAt } from '../../diff/stages.ts';
import { isData, typeOf, type Address } from '../../model/address.ts';
import { maxBy, uniqueBy } from '../../model/collections.ts';
import type { Path } from '../../model/path.ts';
import type { Instance } from '../../model/run.ts';
import { children, hasUnrecorded, isPrimitive, leaves, object, UNRECORDED, type Value } from '../../model/value.ts';
import type { Scene } from '../scene.ts';
import { readersOf } from '../trace/readers.ts';
import type { Recurrence, Verdict } from '../verdict.ts';

const IDENTIFIERS = ['id', 'arn', 'name', 'self_link', 'url'];

const texts = (value: Value): [Path, string][] =>
  leaves(value).flatMap(([path, leaf]): [Path, string][] =>
    isPrimitive(leaf) && !isBlank(leaf) ? [[path, String(leaf.value)]] : [],
  );

/** What an instance sets: its arguments, or all that it holds where there is no configuration. */
function settingsOf(scene: Scene, address: Address): Value {
  const held = scene.world('actual').read(address);
  const names = scene.configuration.declaration(address)?.arguments.keys();
  if (!names) return held;
  return object(
    [...names].map((name) => {
      const stored = attributeAt(scene.run.instances.get(address), 'actual', name);
      return [
        name,
        hasUnrecorded(stored) ? (scene.evaluator('actual').argument(address, name)?.value ?? UNRECORDED) : stored,
      ];
    }),
  );
}

/** The other instances that point at one remote object, each with the argument that does so. */
function attachedTo(scene: Scene, owner: Instance): { resource: Address; link: string }[] {
  const isOther = (address: Address) => address !== owner.address && !isData(address);
  const declared = IDENTIFIERS.flatMap((name) =>
    readersOf(scene, { resource: owner.address, path: [name] }, isOther),
  ).filter(({ traced }) => children(traced.value).length <= 1);
  const ids = new Set(
    IDENTIFIERS.filter((name) => name !== 'name').flatMap((name) =>
      texts(attributeAt(owner, 'actual', name)).map(([, text]) => text),
    ),
  );
  const stored = [...scene.run.instances.values()]
    .filter(({ address }) => isOther(address) && ids.size > 0)
    .flatMap((other) =>
      children(other.at('actual')?.value ?? UNRECORDED)
        .filter(
          ([name, value]) =>
            value.kind === 'string' &&
            value.value.length > 2 &&
            ids.has(value.value) &&
            (name !== 'id' || typeOf(other.address) === typeOf(owner.address)),
        )
        .map(([name]) => ({ resource: other.address, link: String(name) })),
    );
  return uniqueBy(
    [...declared.map(({ resource, argument }) => ({ resource, link: argument })), ...stored],
    ({ resource }) => resource,
  );
}

/** Where the rival sets what a plan takes away from the owner. */
function claimOn(scene: Scene, rival: { resource: Address; link: string }, removed: Value): Path | undefined {
  const wanted = texts(removed).map(([, text]) => text);
  const offered = texts(settingsOf(scene, rival.resource)).filter(([[name]]) => name !== rival.link);
  const matches = wanted.map((text) => offered.find(([, other]) => other === text)?.[0]);
  if (wanted.length === 0 || matches.includes(undefined)) return undefined;
  return wanted.length === 1 ? matches[0]?.slice(0, 1) : [rival.link];
}

/** What a change takes away: old values, and whole elements where it drops one. */
function removedBy(before: Value, after: Value): Value[] {
  const parts = differences(before, after)
    .filter((part) => part.after.kind !== 'unknown')
    .map((part) => part.before);
  if (before.kind !== 'sequence') return parts;
  const kept = after.kind === 'sequence' ? after.items : [];
  return before.items.filter((item) => kept.every((other) => differences(item, other).length > 0));
}

export function contested(recurrence: Recurrence): Verdict[] {
  const { scene, victim, change } = recurrence;
  if (change.action === 'create') return undoneBy(scene, victim);
  const removed = removedBy(recurrence.before, recurrence.after);
  const claims = (removed.length > 0 ? attachedTo(scene, victim) : []).flatMap((rival) => {
    const path = removed.map((part) => claimOn(scene, rival, part)).find((found) => found);
    return path ? [{ ...rival, path }] : [];
  });
  const rival = maxBy(claims, ({ resource }) => Number(scene.run.instances.get(resource)?.progress === 'finished'));
  if (!rival) return [];
  const grounds = [
    `${rival.resource} points at the same remote object through ${rival.link}.`,
    'What the next plan would take away is exactly what that resource sets.',
  ];
  const isTelling = removed.some((part) => texts(part).some(([, text]) => text !== 'true' && text !== '1'));
  const proven = claims.length === 1 && isTelling && scene.run.after !== undefined;
  return [
    {
      cause: 'contested',
      confidence: proven ? 'proven' : 'likely',
      origin: { resource: rival.resource, path: rival.path },
      grounds,
    },
  ];
}

/** The other half of the cycle: the apply took away what this instance manages, and the next plan creates it again. */
function undoneBy(scene: Scene, victim: Instance): Verdict[] {
  const updated = [...scene.run.instances.values()].filter(
    ({ action, progress }) => action === 'update' && progress === 'finished',
  );
  return updated.flatMap((owner): Verdict[] => {
    const rival = attachedTo(scene, owner).find(({ resource }) => resource === victim.address);
    const taken =
      rival &&
      owner.change &&
      changedAttributes(owner.change).find(({ before, after }) =>
        removedBy(before, after).some((part) => claimOn(scene, rival, part)),
      );
    if (!taken) return [];
    const grounds = [
      `The apply removed from ${owner.address}.${taken.name} exactly what ${victim.address} sets, and the next plan creates it again.`,
    ];
    return [
      { cause: 'contested', confidence: 'likely', origin: { resource: owner.address, path: [taken.name] }, grounds },
    ];
  });
}
