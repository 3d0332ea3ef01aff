import { blockOf, formatModule, groupsOf, parseAddress, type Address } from '../model/address.ts';
import { groupBy, memoize } from '../model/collections.ts';
import type { Reference } from '../model/plan.ts';
import type { Instance, Run } from '../model/run.ts';

/** With more instances, an edge starts at their group: a thousand that wait for a thousand are not a million edges. */
export const MOST_INSTANCES = 8;

/** `depends_on`, a plan's references and a state's dependencies name whole blocks, where edges need instances. */
export interface BlockIndex {
  referencesInto(reader: Address): Reference[];
  /** A state lists all that an instance depends on, however indirectly. This leaves out what another of them implies. */
  directDependencies(instance: Instance): string[];
  /** The instances of a block or module that a reader means: those in the innermost module instance that holds both. */
  resolve(name: string, reader: Address): string[];
}

export function indexBlocks({ instances, plans }: Run): BlockIndex {
  const references = memoize(() =>
    groupBy(plans.find((plan) => plan.references)?.references?.() ?? [], ({ to }) => to.block),
  );
  const byBlock = memoize(() => groupBy(instances.values(), ({ address }) => blockOf(address)));
  const dependenciesOf = memoize(
    (block: string) =>
      new Set(
        byBlock()
          .get(block)
          ?.flatMap(({ dependencies }) => dependencies),
      ),
  );
  const implies = (first: string, second: string) =>
    dependenciesOf(first).has(second) && !dependenciesOf(second).has(first);
  const reduced = memoize((list: string) =>
    list.split(' ').filter((name, _, all) => name && !all.some((other) => implies(other, name))),
  );

  const membersOf = memoize((name: string) => {
    const blocks = byBlock().has(name) ? [name] : [...byBlock().keys()].filter((block) => block.startsWith(`${name}.`));
    const addresses = blocks.flatMap((block) => byBlock().get(block) ?? []).map(({ address }) => address);
    const scoped = addresses.flatMap((address) => ['', ...modulesOf(address)].map((scope) => ({ scope, address })));
    const byScope = groupBy(scoped, ({ scope }) => scope);
    return memoize((scope: string) => fewOrTheirGroup(byScope.get(scope)?.map(({ address }) => address) ?? []));
  });

  return {
    referencesInto: (reader) => references().get(blockOf(reader)) ?? [],
    directDependencies: ({ dependencies }) => reduced(dependencies.map(blockOf).join(' ')),
    resolve(name, reader) {
      const scope = modulesOf(reader).findLast((module) => name.startsWith(`${blockOf(module)}.`)) ?? '';
      return membersOf(blockOf(name))(scope).filter((address) => address !== reader);
    },
  };
}

function fewOrTheirGroup(addresses: Address[]): string[] {
  if (addresses.length <= MOST_INSTANCES) return addresses;
  return addresses
    .map(groupsOf)
    .reduce((common, groups) => common.filter((id, depth) => groups[depth] === id))
    .slice(-1);
}

function modulesOf(address: Address): string[] {
  const steps = parseAddress(address)?.module ?? [];
  return steps.map((_, depth) => formatModule(steps.slice(0, depth + 1)));
}
