// A list under a `count` gains or loses an item, and every object after it is taken for its neighbour.
import { isData, type Address } from '../model/address.ts';
import { groupBy } from '../model/collections.ts';
import { terraform, type Command } from '../model/command.ts';
import { formatPath } from '../model/path.ts';
import type { Hop } from '../model/ref.ts';
import type { Instance } from '../model/run.ts';
import { addressed, say } from '../model/text.ts';
import { formatValue, isPrimitive, leaves, type Value } from '../model/value.ts';
import { isChanging, valueIn } from '../trace/changes/upstream.ts';
import { handleOf } from '../trace/owned.ts';
import { isBlank } from '../values/compare.ts';
import type { Cause } from './ground.ts';
import type { Setting } from './setting.ts';

export interface Shift {
  cause: Cause;
  /** The object that it should have stayed; none for the item that is new. */
  was?: Instance;
}

interface Member {
  instance: Instance;
  /** The counted resource or module call, and what follows the index in the address. */
  list: string;
  index: number;
  rest: string;
}

const INDEX = /\["(?:[^"\\]|\\.)*"\]|\[(\d+)\]/g;

const membershipsOf = (instance: Instance): Member[] =>
  [...instance.address.matchAll(INDEX)].flatMap(({ 0: key, 1: digits, index: at }) => {
    const [list, rest] = [instance.address.slice(0, at), instance.address.slice(at + key.length)];
    return digits ? [{ instance, list, index: Number(digits), rest }] : [];
  });

const isTelling = (leaf: Value) => (isPrimitive(leaf) ? !isBlank(leaf) : leaf.kind === 'unrecorded' && leaf.shown);

/** For each thing that one index alone holds, that index. */
function holdersIn(members: Member[], stage: 'prior' | 'planned'): Map<string, number> {
  const held = members.flatMap(({ instance, index, rest }) =>
    leaves(valueIn(instance, stage)).flatMap(([path, leaf]) =>
      isTelling(leaf) ? [{ trait: `${rest} ${formatPath(path)} ${formatValue(leaf)}`, index }] : [],
    ),
  );
  const traits = [...groupBy(held, ({ trait }) => trait)];
  return new Map(traits.flatMap(([trait, [one, other]]) => (one && !other ? [[trait, one.index]] : [])));
}

/** The old index of each item that has a new one. */
function originsIn(members: Member[]): Map<number, number> {
  const olds = holdersIn(members, 'prior');
  const votes = [...holdersIn(members, 'planned')].flatMap(([trait, to]) => {
    const from = olds.get(trait);
    return from === undefined || from === to ? [] : [{ from, to }];
  });
  const agree = (side: 'from' | 'to') =>
    new Set(
      [...groupBy(votes, (vote) => vote[side])].flatMap(([index, [first, ...others]]) =>
        others.every(({ from, to }) => from === first?.from && to === first.to) ? [index] : [],
      ),
    );
  const [froms, tos] = [agree('from'), agree('to')];
  return new Map(votes.filter(({ from, to }) => froms.has(from) && tos.has(to)).map(({ from, to }) => [to, from]));
}

/** The moves in an order in which each finds its place free. An object that is in the way goes past the end first. */
function stepsFor(origins: Map<number, number>, members: Member[]): [from: number, to: number][] {
  const taken = new Set(members.filter(({ instance }) => instance.action !== 'create').map(({ index }) => index));
  let spare = members.reduce((most, { index }) => Math.max(most, index), 0);
  const [pending, steps] = [new Map(origins), new Array<[number, number]>()];
  const targets = new Map([...origins].map(([to, from]) => [from, to]));
  const move = (from: number, to: number) => (steps.push([from, to]), taken.delete(from), taken.add(to));
  const fill = (free: number) => {
    for (let to = free, from; (from = pending.get(to)) !== undefined; to = from) {
      pending.delete(to);
      move(from, to);
    }
  };
  for (const to of origins.keys()) if (!taken.has(to)) fill(to);
  for (const to of [...origins.keys()].sort((a, b) => Number(targets.has(a)) - Number(targets.has(b)))) {
    if (!pending.has(to)) continue;
    move(to, ++spare);
    const next = targets.get(to);
    if (next !== undefined && pending.has(next)) pending.set(next, spare);
    fill(to);
  }
  return steps;
}

function causeOf({ scene }: Setting, list: Address, origins: Map<number, number>, members: Member[]): Cause {
  const place = handleOf(scene.configuration, list, 'count')?.place;
  const root: Hop = { is: 'meta', block: list, name: 'count', place };
  // The commands are for the state as it is, so they need all of the list, under the addresses that it has there.
  const isSure =
    !scene.run.plans[0]?.cutOff &&
    !scene.run.plans[0]?.errored &&
    members.every(({ instance }) => !instance.change?.movedFrom);
  const commands = (isSure ? stepsFor(origins, members) : []).map(([from, to]): Command =>
    terraform(scene.run.tool, 'other', say`state mv ${addressed(`${list}[${from}]`)} ${addressed(`${list}[${to}]`)}`),
  );
  return {
    reason: 'rename',
    key: `shift ${list}`,
    place,
    hops: [root],
    tell: () => say`The items of ${addressed(list)} have other indexes now, so each is taken for another.`,
    advice: say`A moved block cannot shift an index; for_each keeps this from happening.${isSure ? ' To keep the objects now, move them in the state in this order, and plan again.' : ''}`,
    commands,
  };
}

export function shiftsOf(setting: Setting): Map<Address, Shift> {
  const renamed = new Set(setting.moves.pairs.flatMap(({ from, to }) => [from, to]));
  const candidates = setting.changing.filter(({ action, address }) => action !== 'read' && !renamed.has(address));
  const shifts = new Map<Address, Shift>();
  for (const [list, members] of groupBy(candidates.flatMap(membershipsOf), (member) => member.list)) {
    if (members.length < 2) continue;
    const resting = setting.within(list).filter((instance) => !isChanging(instance) && !isData(instance.address));
    const all = [...members, ...resting.flatMap(membershipsOf).filter((member) => member.list === list)];
    const origins = originsIn(all);
    if (origins.size === 0) continue;
    const cause = causeOf(setting, list, origins, all);
    const left = new Set(origins.values());
    for (const { instance, index, rest } of members) {
      const from = origins.get(index);
      const was = from === undefined ? undefined : setting.scene.run.instances.get(`${list}[${from}]${rest}`);
      const isAtEnd = instance.action === 'delete' || instance.action === 'create';
      if (from !== undefined || left.has(index) || isAtEnd) shifts.set(instance.address, { cause, was });
    }
  }
  return shifts;
}
