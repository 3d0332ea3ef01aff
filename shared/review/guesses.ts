// What reads what, for a plan that comes without its configuration.
import { blockOf, parseAddress } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import type { Ref } from '../model/ref.ts';
import { hasUnknown } from '../model/value.ts';
import { handsOnChange, valueIn } from '../trace/upstream.ts';
import { textsOf } from '../values/compare.ts';
import type { Difference } from '../values/differences.ts';
import { wordsIn } from './hunks.ts';
import { IDENTIFYING, SHORTEST_ID } from './presence.ts';
import type { Setting } from './setting.ts';

/** An argument that becomes unknown follows what plan JSON says that it reads, or else the object whose id it held. */
export function guesser({ scene, changing }: Setting): (at: Ref, part: Difference) => Ref[] {
  const references = memoize(() =>
    groupBy(
      scene.run.plans.flatMap((plan) => plan.references?.() ?? []),
      ({ to }) => `${to.block} ${to.attribute}`,
    ),
  );
  const owners = memoize(() =>
    groupBy(
      changing.flatMap((instance) =>
        IDENTIFYING.flatMap((name) =>
          textsOf(valueIn(instance, 'prior', [name])).map((text) => ({
            text,
            resource: instance.address,
            path: [name],
          })),
        ),
      ),
      ({ text }) => text,
    ),
  );
  return ({ resource, path: [name] }, { before, after }) => {
    if (!hasUnknown(after) || IDENTIFYING.includes(String(name))) return [];
    const isChanging = (source: Ref) => source.resource !== resource && handsOnChange(scene, source);
    const held = wordsIn(before, 'whole').flatMap((text) =>
      text.length < SHORTEST_ID ? [] : (owners().get(text) ?? []),
    );
    if (held.some(isChanging)) return held.filter(isChanging);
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
