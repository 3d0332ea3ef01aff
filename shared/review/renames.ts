// Objects that are destroyed at one address and created at another.
import { blockOf, moduleOf, resourceOf, type Address } from '../model/address.ts';
import { groupBy } from '../model/collections.ts';
import { whole } from '../model/ref.ts';
import { addressed, listed, say } from '../model/text.ts';
import { startingAt } from './causes.ts';
import type { Cause } from './ground.ts';
import type { Setting } from './setting.ts';

const callOf = (address: Address) => moduleOf(blockOf(address));
const ownName = (address: Address) => blockOf(address).slice(callOf(address).length);

type Pair = Record<'from' | 'to', Address>;

/** What was renamed: the module call, if the resource is the same within it. */
function namesOf(from: Address, to: Address): [old: Address, fresh: Address] {
  const [oldModule, newModule] = [callOf(from), callOf(to)];
  const isCall =
    moduleOf(from) !== moduleOf(to) && oldModule !== '' && newModule !== '' && ownName(from) === ownName(to);
  return isCall ? [oldModule, newModule] : [blockOf(from), blockOf(to)];
}

function renamed({ scene }: Setting, pairs: Pair[], to: Address, isSure: boolean): Cause {
  const names = pairs.map((pair) => namesOf(pair.from, pair.to));
  const [old, fresh] = [[...new Set(names.map(([one]) => one))], [...new Set(names.map(([, one]) => one))]];
  const [was, is] = [listed(old.map(addressed), 2), listed(fresh.map(addressed), 2)];
  const what =
    old.length + fresh.length > 2
      ? say`What is destroyed as ${was} is configured like what is created as ${is}`
      : old[0] === fresh[0]
        ? say`${was} has other keys now`
        : say`${was} is now ${is}`;
  return {
    reason: 'rename',
    key: `rename ${old} ${fresh}`,
    ...startingAt(scene, whole(to)),
    tell: () => say`${what}, without a moved block.`,
    advice: isSure
      ? undefined
      : say`These files do not say which old object is which new one. Where you know, write a moved block.`,
  };
}

/** The cause of each destroy and create that is part of a rename. */
export function renamesOf(setting: Setting): Map<Address, Cause> {
  const { moves, changing, within, isNew } = setting;
  const causes = new Map<Address, Cause>();
  const add = (pairs: Pair[], isSure: boolean, members = pairs.flatMap(({ from, to }) => [from, to])) => {
    const fresh = members.filter((address) => !causes.has(address));
    const cause = fresh.length > 0 && pairs[0] && renamed(setting, pairs, pairs[0].to, isSure);
    for (const address of fresh) if (cause) causes.set(address, cause);
  };
  for (const pair of moves.pairs) add([pair], true);
  // Objects that could be taken for one another are one reason, which pairs none of them.
  const rivals = groupBy(moves.equals, ({ to }) => to);
  for (const pairs of groupBy(moves.equals, ({ to }) => rivals.get(to)?.[0]?.from).values()) add(pairs, false);

  // From count to for_each, or back: all of the block is one rename, even what could not be paired.
  const rekeyed = changing.filter(({ change }) => change?.reason === 'delete_because_wrong_repetition');
  for (const resource of new Set(rekeyed.map(({ address }) => resourceOf(address)))) {
    const members = within(resource).filter(({ action, address }) => action === 'delete' || isNew(address));
    const [to] = within(resource).filter(({ action }) => action === 'create');
    const addresses = members.map(({ address }) => address);
    if (to) add([{ from: resource, to: to.address }], false, addresses);
  }
  return causes;
}
