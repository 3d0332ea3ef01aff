// Pairs what a plan destroys with what it creates. A wrong pair is worse than none: in doubt there is none.
import { blockOf, parseAddress, typeOf, type Address, type InstanceKey } from '../../model/address.ts';
import { groupBy, memoize } from '../../model/collections.ts';
import type { Instance } from '../../model/run.ts';
import { isPrimitive } from '../../model/value.ts';
import { textsOf } from '../../values/compare.ts';
import type { Difference } from '../../values/differences.ts';
import type { Scene } from '../scene.ts';
import { contentOf, isNameOrLabel, likenessOf, traitsOf, type Likeness } from './likeness.ts';
import { isChanging, valueIn } from './upstream.ts';

export interface Pairing {
  from: Address;
  to: Address;
  /** What would still change after the move. */
  edits: Difference[];
}

export interface Moves {
  pairs: Pairing[];
  /** Old and new objects that are alike, where nothing says which is which. */
  equals: Pairing[];
}

type Offer = Pairing & Likeness;

/** A new object is compared with no more old ones than this: more hold nothing that tells them apart. */
const MOST_RIVALS = 64;
/** Each round settles the objects that read those paired in the one before. */
const MOST_ROUNDS = 12;
/** A shorter value may be an attribute of two objects by chance. */
const SHORTEST_ID = 6;

function keysOf(address: Address): InstanceKey[] {
  const { module = [], key } = parseAddress(address) ?? {};
  return [...module.map((step) => step.key), key].filter((one) => one !== undefined);
}

const hasSameKeys = ({ from, to }: Pairing) => JSON.stringify(keysOf(from)) === JSON.stringify(keysOf(to));
const hasSameName = ({ from, to }: Pairing) => parseAddress(from)?.name === parseAddress(to)?.name;

/** The keys of a `for_each` that only the old address has, and those that only the new one has. */
function rekeyingOf({ from, to }: Pairing): string[][] {
  const [old = [], fresh = []] = [from, to].map((address) => keysOf(address).filter((key) => typeof key === 'string'));
  return [old.filter((key) => !fresh.includes(key)), fresh.filter((key) => !old.includes(key))];
}

/** One key goes and another comes, as when a user leaves and another joins. */
export const isRekeyed = (pairing: Pairing): boolean => rekeyingOf(pairing).every(({ length }) => length > 0);

/** The new objects that took the place of an old one in some argument, as `old new`. */
function successionsIn(scene: Scene, destroyed: Instance[]): Set<string> {
  const owners = groupBy(
    destroyed.flatMap((old) => textsOf(valueIn(old, 'prior')).map((text) => ({ text, old }))),
    ({ text }) => text,
  );
  const readers = [...scene.run.instances.values()].filter(({ action }) => action === 'update' || action === 'replace');
  return new Set(
    readers.flatMap((reader) =>
      [...(scene.configuration.declaration(reader.address)?.arguments.keys() ?? [])].flatMap((name) => {
        const [was, ...others] = textsOf(valueIn(reader, 'prior', [name])).flatMap((text) =>
          text.length >= SHORTEST_ID ? (owners.get(text) ?? []) : [],
        );
        if (!was || others.some(({ old }) => old !== was.old)) return [];
        const sources = scene.evaluator('planned').argument(reader.address, name)?.sources() ?? [];
        return sources.map(({ resource }) => `${was.old.address} ${resource}`);
      }),
    ),
  );
}

/** The offers that are the only best one of both their objects. */
function mutual(offers: Offer[], rank: (offer: Offer) => number): Offer[] {
  const bestOf = (side: 'from' | 'to') =>
    new Set(
      [...groupBy(offers, (offer) => offer[side]).values()].flatMap((rivals) => {
        const [first, second] = rivals.toSorted((a, b) => rank(b) - rank(a));
        return first && (!second || rank(first) > rank(second)) ? [first] : [];
      }),
    );
  const [ofOld, ofNew] = [bestOf('from'), bestOf('to')];
  return offers.filter((offer) => ofOld.has(offer) && ofNew.has(offer));
}

/** Finds the old objects of a type that hold the rarest of some traits. */
function indexOf(olds: Instance[]): (traits: string[], to: Address) => Instance[] {
  if (olds.length <= MOST_RIVALS) return () => olds;
  const holders = groupBy(
    olds.flatMap((old) =>
      [...new Set([...traitsOf(valueIn(old, 'prior')), String(keysOf(old.address))])].map((trait) => ({ trait, old })),
    ),
    ({ trait }) => trait,
  );
  return (traits, to) => {
    const rare = [...traits, String(keysOf(to))].map((trait) => holders.get(trait) ?? []);
    return [...new Set(rare.filter(({ length }) => length <= MOST_RIVALS).flatMap((all) => all.map(({ old }) => old)))];
  };
}

/** `offersTwins` also pairs an object with its exact twin under another key, for whoever leaves the choice to the user. */
export function movesOf(scene: Scene, offersTwins = false): Moves {
  const { instances } = scene.run;
  const all = [...instances.values()];
  const destroyed = all.filter(({ action }) => action === 'delete');
  const byType = groupBy(destroyed, ({ address }) => typeOf(address));
  const created = all.filter(
    ({ action, drift, address }) => action === 'create' && !drift && byType.has(typeOf(address)),
  );
  const rivalsIn = memoize((type: string) => indexOf(byType.get(type) ?? []));
  const successions = memoize(() => successionsIn(scene, destroyed));
  const [olds, taken] = [new Map<Address, Pairing>(), new Set<Address>()];
  /** The old and new keys that another pair shows to be one. */
  const renamedKeys = new Set<string>();
  const keysIn = (pairing: Pairing) => JSON.stringify(rekeyingOf(pairing));

  const succeeds = ({ from, to }: Pairing) => successions().has(`${from} ${to}`);
  const isVouchedFor = (offer: Offer) =>
    (hasSameName(offer) && (!isRekeyed(offer) || renamedKeys.has(keysIn(offer)))) ||
    (!isRekeyed(offer) && succeeds(offer));

  function isPlausible(offer: Offer): boolean {
    const { edits, shared, isNamedAlike, isOther, to } = offer;
    if (isOther || isStillDeclared(offer)) return false;
    if (isRekeyed(offer) && edits.some(({ before }) => before.kind === 'string')) return false;
    if (isNamedAlike) return edits.length <= Math.max(2, shared.length);
    // Without the configuration, an unknown may hide a reference to anything.
    if (!scene.configuration.declaration(to)) return false;
    if (edits.length === 0) return (shared.length > 0 && (offersTwins || !isRekeyed(offer))) || isVouchedFor(offer);
    if (isRekeyed(offer) || edits.some(({ path }) => isNameOrLabel(path))) return false;
    const isTuning = edits.every(({ before, after }) =>
      [before, after].every((side) => side.kind !== 'string' && (isPrimitive(side) || side.kind === 'null')),
    );
    const isAdding = edits.every(({ before }) => before.kind === 'null');
    return shared.length >= edits.length * (isVouchedFor(offer) ? 1 : isTuning || isAdding ? 2 : 4);
  }

  /** Terraform refuses a move of a whole resource whose block is still there. */
  const isStillDeclared = ({ from, to }: Pairing) =>
    !from.endsWith(']') &&
    !to.endsWith(']') &&
    blockOf(from) !== blockOf(to) &&
    scene.configuration.declaration(from) !== undefined;

  function offersLeft(): Offer[] {
    const planned = scene.world('planned');
    const read = (address: Address) => {
      const instance = instances.get(olds.get(address)?.from ?? address);
      return instance && isChanging(instance) && instance.at('prior')
        ? valueIn(instance, 'prior')
        : planned.read(address);
    };
    const evaluator = scene.configuration.evaluator({ ...planned, read });
    const isNew = (source: Address) => instances.get(source)?.action === 'create' && !olds.has(source);
    return created
      .filter(({ address }) => !olds.has(address))
      .flatMap((fresh) => {
        const content = contentOf(scene, fresh, evaluator, isNew);
        return rivalsIn(typeOf(fresh.address))(traitsOf(content.value), fresh.address)
          .filter(({ address }) => !taken.has(address))
          .map((old) => ({ from: old.address, to: fresh.address, ...likenessOf(valueIn(old, 'prior'), content) }));
      })
      .filter(isPlausible);
  }

  // Content decides. Between equals, only a reader or the rest of the address does.
  const rank = (offer: Offer) =>
    -8 * offer.edits.length + 4 * Number(succeeds(offer)) + 2 * Number(hasSameKeys(offer)) + Number(hasSameName(offer));
  let offers: Offer[] = [];
  for (let round = 0; round < MOST_ROUNDS && olds.size < created.length; round++) {
    offers = offersLeft();
    const best = mutual(offers, rank);
    // An exact pair may free an object whose own exact partner a likeness would take.
    const exact = best.filter(({ edits }) => edits.length === 0);
    const sure = exact.length > 0 ? exact : best;
    if (sure.length === 0) break;
    for (const offer of sure) {
      olds.set(offer.to, { from: offer.from, to: offer.to, edits: offer.edits });
      taken.add(offer.from);
      if (offer.isNamedAlike) renamedKeys.add(keysIn(offer));
    }
  }
  const equals = offers.filter(({ from, to, edits }) => edits.length === 0 && !taken.has(from) && !olds.has(to));
  return { pairs: [...olds.values()], equals };
}
