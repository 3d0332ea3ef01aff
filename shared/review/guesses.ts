// What reads what, for a plan that comes without its configuration.
import { blockOf, moduleOf, parseAddress, typeOf, type Address } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import { whole, type Ref } from '../model/ref.ts';
import { hasUnknown } from '../model/value.ts';
import { handsOnChange } from '../trace/changes/upstream.ts';
import type { Difference } from '../values/differences.ts';
import { wordsIn } from './hunks.ts';
import { byIdentity, IDENTIFYING, SHORTEST_ID } from './presence.ts';
import type { Setting } from './setting.ts';

/** An argument that becomes unknown follows what plan JSON says that it reads, or else the object whose id it held. */
export function guesser({ scene, changing }: Setting): (at: Ref, part: Difference) => Ref[] {
  const references = memoize(() =>
    groupBy(
      scene.run.plans.flatMap((plan) => plan.references?.() ?? []),
      ({ to }) => `${to.block} ${to.attribute}`,
    ),
  );
  const owners = memoize(() => byIdentity(changing));
  const readsIn = memoize(() =>
    groupBy(
      changing.filter(({ action }) => action === 'read'),
      ({ address }) => moduleOf(address),
    ),
  );
  const created = memoize(() => changing.filter(({ action }) => action === 'create' || action === 'replace'));

  /** With no references at all: the read beside it that the argument is named for, or the only source of unknowns. */
  function postponedFor(resource: Address, name: string): Ref[] {
    const reads = readsIn().get(moduleOf(resource)) ?? [];
    const words = name.split('_');
    const named = reads.filter(({ address }) =>
      typeOf(address)
        .split('_')
        .slice(1)
        .some((word) => words.includes(word)),
    );
    const isForcing = scene.run.instances.get(resource)?.change?.forcedBy.some(([step]) => step === name);
    const [only, another] = named.length > 0 || !isForcing || created().length > 1 ? named : reads;
    return only && !another ? [whole(only.address)] : [];
  }

  return ({ resource, path: [name] }, { before, after }) => {
    if (!hasUnknown(after) || IDENTIFYING.includes(String(name))) return [];
    const isChanging = (source: Ref) => source.resource !== resource && handsOnChange(scene, source);
    const held = wordsIn(before, 'whole').flatMap((text) =>
      text.length < SHORTEST_ID ? [] : (owners().get(text) ?? []),
    );
    if (held.some(isChanging)) return held.filter(isChanging);
    if (references().size === 0) return postponedFor(resource, String(name));
    const module = parseAddress(resource)?.module ?? [];
    return (references().get(`${blockOf(resource)} ${name}`) ?? [])
      .flatMap(({ from: { block, attribute } }) => {
        const near = scene.instancesIn(module, block);
        const sources = near.length > 0 ? near : scene.instancesOf(block);
        return sources.map((source) => ({ resource: source, path: attribute ? [attribute] : [] }));
      })
      .filter(isChanging);
  };
}
