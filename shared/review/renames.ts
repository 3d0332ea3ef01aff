// Objects that are destroyed at one address and created at another.
import { blockOf, moduleOf, resourceOf, type Address } from '../model/address.ts';
import { whole } from '../model/ref.ts';
import { addressed, say } from '../model/text.ts';
import { startingAt } from './causes.ts';
import type { Cause } from './ground.ts';
import type { Setting } from './setting.ts';

const callOf = (address: Address) => moduleOf(blockOf(address));
const ownName = (address: Address) => blockOf(address).slice(callOf(address).length);

function renamed({ scene }: Setting, from: Address, to: Address, isSure: boolean): Cause {
  const [oldModule, newModule] = [callOf(from), callOf(to)];
  const isCall = oldModule !== newModule && oldModule !== '' && newModule !== '' && ownName(from) === ownName(to);
  const [old, fresh] = isCall ? [oldModule, newModule] : [blockOf(from), blockOf(to)];
  const what =
    old === fresh ? say`${addressed(old)} has other keys now` : say`${addressed(old)} is now ${addressed(fresh)}`;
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
  const add = (from: Address, to: Address, isSure: boolean, members = [from, to]) => {
    const fresh = members.filter((address) => !causes.has(address));
    const cause = fresh.length > 0 && renamed(setting, from, to, isSure);
    for (const address of fresh) if (cause) causes.set(address, cause);
  };
  for (const { from, to } of moves.pairs) add(from, to, true);
  for (const { from, to } of moves.equals) add(from, to, false);

  // From count to for_each, or back: all of the block is one rename, even what could not be paired.
  const rekeyed = changing.filter(({ change }) => change?.reason === 'delete_because_wrong_repetition');
  for (const resource of new Set(rekeyed.map(({ address }) => resourceOf(address)))) {
    const members = within(resource).filter(({ action, address }) => action === 'delete' || isNew(address));
    const [to] = within(resource).filter(({ action }) => action === 'create');
    const addresses = members.map(({ address }) => address);
    if (to) add(resource, to.address, false, addresses);
  }
  return causes;
}
