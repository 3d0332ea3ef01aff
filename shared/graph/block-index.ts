// `depends_on`, a plan's references and a state's dependencies name whole blocks, where edges need instances.
import { blockOf, formatModule, parseAddress, type Address } from '../model/address.ts';
import type { Reference } from '../model/plan.ts';
import type { Instance, Run } from '../model/run.ts';
import { entry, groupBy } from './collections.ts';
import { groupsOf } from './groups.ts';

/** Beyond this many instances, an edge starts at their group: a thousand that wait for a thousand are not a million edges. */
const MOST_INSTANCES = 8;

/** What a run records of how its blocks depend on each other. */
export class BlockIndex {
  /** The instances of each block and module, by the module instance that they are seen from. */
  readonly #members = new Map<string, Address[]>();
  readonly #references: Map<string, Reference[]>;
  readonly #dependencies = new Map<string, Set<string>>();
  readonly #direct = new Map<string, string[]>();
  readonly #groups = new Map<string, string[]>();

  constructor({ instances, plans }: Run) {
    for (const { address, dependencies } of instances.values()) {
      const block = blockOf(address);
      const modules = modulesOf(address);
      const names = new Set([...modules.map(blockOf), block]);
      for (const scope of ['', ...modules]) {
        for (const name of names) entry(this.#members, `${scope} ${name}`, () => []).push(address);
      }
      const all = entry(this.#dependencies, block, () => new Set());
      for (const dependency of dependencies) all.add(dependency);
    }
    const references = plans.find((plan) => plan.references)?.references?.() ?? [];
    this.#references = groupBy(references, ({ to }) => to.block);
  }

  referencesInto(reader: Address): Reference[] {
    return this.#references.get(blockOf(reader)) ?? [];
  }

  /** A state lists all that an instance depends on, however indirectly. This leaves out what another of them implies. */
  directDependencies({ dependencies }: Instance): string[] {
    return entry(this.#direct, dependencies.join(' '), () => {
      const implies = (first: string, second: string) => this.#dependencies.get(first)?.has(second);
      return dependencies.filter(
        (name) => !dependencies.some((other) => implies(other, name) && !implies(name, other)),
      );
    });
  }

  /** The instances of a block or module that a reader means: those in the innermost module instance that both lie in. */
  resolve(name: string, reader: Address): string[] {
    const scope = modulesOf(reader).findLast((module) => name.startsWith(`${blockOf(module)}.`)) ?? '';
    const found = this.#members.get(`${scope} ${blockOf(name)}`) ?? [];
    if (found.length <= MOST_INSTANCES) return found.filter((address) => address !== reader);
    return entry(this.#groups, `${scope} ${name}`, () => {
      const shared = found.map(groupsOf).reduce((common, groups) => common.filter((id, i) => groups[i] === id));
      return shared.slice(-1);
    });
  }
}

function modulesOf(address: Address): string[] {
  const steps = parseAddress(address)?.module ?? [];
  return steps.map((_, depth) => formatModule(steps.slice(0, depth + 1)));
}
