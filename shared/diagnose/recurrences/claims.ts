import { typeOf, type Address } from '../../model/address.ts';
import { groupBy } from '../../model/collections.ts';
import type { Path } from '../../model/path.ts';
import type { Ref } from '../../model/ref.ts';
import { hasUnrecorded, leaves, NULL, sequence, shownBy, type Value } from '../../model/value.ts';
import { near, type ChangedAttribute } from '../../runs/standing.ts';
import { actualValue } from '../../trace/origins/surprises.ts';
import { entriesIn, peersOf, settingNames, settingOf } from '../../trace/remote/identity.ts';
import type { Scene } from '../../trace/scene.ts';
import { compare, fits, isBlank, textsOf } from '../../values/compare.ts';
import { differences } from '../../values/differences.ts';
import { equivalence } from '../../values/equivalence.ts';
import type { Rival } from './rivals.ts';

// Whether what a change takes away from one resource is what another one sets.

/** Old values that go together, such as those of one rule. */
export interface Removal {
  owner: Address;
  attribute: string;
  value: Value;
  /** Where it is a member of a map. */
  key?: string;
  /** Where it lies in an item of the attribute: all of that item. */
  item?: Value;
}

export const isOneBlock = (value: Value) =>
  value.kind === 'sequence' && value.items.length === 1 && value.items[0]?.kind === 'object';

export function removalsIn(owner: Address, { name, before, after }: ChangedAttribute): Removal[] {
  const parts = differences(before, after).filter(
    (part) => part.after.kind !== 'unknown' && part.before.kind !== 'null',
  );
  // A lone block, such as `metadata`, holds collections that have nothing to do with each other.
  const isApart = (path: Path) =>
    before.kind !== 'sequence' || (isOneBlock(before) && isOneBlock(after) && path.length > 2);
  const groups = groupBy(parts, (part) => (isApart(part.path) ? part : part.path[0]));
  return [...groups.values()].map((group) => {
    const path = group[0]?.path ?? [];
    const last = path.at(-1);
    const isMember = isApart(path) && typeof last === 'string' && typeof path.at(-2) !== 'number';
    return {
      owner,
      attribute: name,
      value: sequence(group.map((part) => part.before)),
      key: isMember ? last : undefined,
      item: before.kind === 'sequence' && !isApart(path) ? before.items[Number(path[0])] : undefined,
    };
  });
}

/** The texts of a value, those that plan text only shows too. */
export const wordsOf = (value: Value): string[] =>
  leaves(value).flatMap(([, leaf]) => textsOf(shownBy(leaf)).map((text) => text.trim()));

/** What a resource says of itself, and so sets on no other object. */
const OWN_LABELS = ['tags', 'tags_all', 'labels'];

/** The texts that an argument sets. Of its maps, only under the key in question. */
function offerIn(scene: Scene, resource: Address, name: string, key?: string): string[] {
  const value = settingOf(scene, resource, name);
  const isUnderKey = (path: Path) =>
    path.at(-1) === key || typeof path.at(-1) !== 'string' || typeof path.at(-2) === 'number';
  const offered = leaves(value).filter(([path]) => key === undefined || isUnderKey(path));
  // Console output gives an object's id, which is often its ARN or name as well.
  const sources = hasUnrecorded(value) ? (scene.evaluator('actual').argument(resource, name)?.sources() ?? []) : [];
  return [
    ...offered.flatMap(([, leaf]) => wordsOf(leaf)),
    ...sources.flatMap(({ resource }) => textsOf(actualValue(scene, { resource, path: ['id'] }))),
  ];
}

/** Resources of one type may share an id that says nothing, so the whole item has to be the rival's. */
function holdsItem(scene: Scene, resource: Address, { attribute, item }: Removal): boolean {
  const theirs = settingOf(scene, resource, attribute);
  const isIt = (other: Value) => !item || near(other, item) || fits(other, item) !== 'different';
  return theirs.kind !== 'sequence' || theirs.items.some(isIt);
}

/** Where the rival sets what a plan takes away from the owner. */
export function claimOn(scene: Scene, { resource, link, isSameObject }: Rival, removal: Removal): Path | undefined {
  const isTwin = isSameObject && typeOf(resource) === typeOf(removal.owner);
  if (isTwin && !holdsItem(scene, resource, removal)) return undefined;
  const isOffer = (name: string) =>
    isSameObject
      ? name !== link || link === 'manifest' || isTwin
      : name !== link && (!OWN_LABELS.includes(name) || /_tags?$/.test(typeOf(resource)));
  const offers = (isTwin ? [removal.attribute] : settingNames(scene, resource).filter(isOffer)).map(
    (name) => [name, offerIn(scene, resource, name, removal.key)] as const,
  );
  const names = new Set(wordsOf(removal.value).map((text) => offers.find(([, texts]) => texts.includes(text))?.[0]));
  const [only] = names;
  return only === undefined || names.has(undefined) ? undefined : [names.size === 1 ? only : link];
}

/** In a store of keys: the other instances that set a key to the very value that a change takes from it. */
export function keyClaims(scene: Scene, owner: Address, { name, before, after }: ChangedAttribute): Ref[] {
  const wanted = new Map(entriesIn(scene, owner, name, after).map(({ key, value }) => [key, value]));
  return entriesIn(scene, owner, name, before)
    .filter(({ key, value }) => !isBlank(value) && compare(value, wanted.get(key) ?? NULL) === 'different')
    .flatMap(({ key, value }) =>
      (peersOf(scene, owner).entries().get(key) ?? []).filter(
        (entry) =>
          entry.resource !== owner && (compare(entry.value, value) === 'same' || equivalence(entry.value, value)),
      ),
    );
}
