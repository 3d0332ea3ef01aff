// What the unchanged parts of a plan show to be as it was.
import type { Input } from '../config/evaluator.ts';
import { blockOf, isData, type Address } from '../model/address.ts';
import { groupBy, memoize, uniqueBy } from '../model/collections.ts';
import { formatPath, type Path } from '../model/path.ts';
import { formatPlace } from '../model/place.ts';
import { formatHop, type Ref } from '../model/ref.ts';
import { formatValue, hasUnrecorded, leaves, UNRECORDED, type Value } from '../model/value.ts';
import { isExact } from '../runs/plans.ts';
import { changedAttributes } from '../runs/standing.ts';
import { isIgnored } from '../trace/origins/readers.ts';
import { wordsIn } from './hunks.ts';
import type { Setting } from './setting.ts';

/** Asking all would take longer than the rest of a review: so many arguments, and of each so many instances. */
const ASKED = { arguments: 8, instances: 2, ofAffected: 40 };

export interface Witnesses {
  /** Some unchanged argument holds this very value. */
  clear(input: Input, path?: Path, value?: Value): boolean;
  /** It decides the instances of a block that had some before and keeps some. */
  keep(input: Input): boolean;
}

/** A named value by where it is written, so that all instances and calls of its module share it. */
export const holderOf = ({ hop }: Pick<Input, 'hop'>): string =>
  `${hop.place ? formatPlace(hop.place) : ''} ${hop.is === 'attribute' ? formatPath(hop.ref.path) : hop.name}`;

const markOf = (input: Input, path: Path, value: Value) =>
  `${holderOf(input)} ${formatPath([...input.path, ...path])} ${formatValue(value)}`;

/** `affected` are the arguments that differ in some instance: their other instances tell the most. */
export function witnessesOf({ scene, withNames, within }: Setting, affected: Ref[]): Witnesses {
  const { run, configuration } = scene;
  const isAffected = new Set(affected.map(({ resource, path }) => `${blockOf(resource)} ${path[0]}`));
  const changedIn = memoize((address: Address) => {
    const { action, change } = run.instances.get(address) ?? {};
    // A plan that lists unchanged instances leaves out those that -target excludes.
    if (action === 'no-op') return change || !run.plans.some(isExact) ? [] : undefined;
    return change && (action === 'update' || action === 'replace')
      ? changedAttributes(change).map(({ name }) => name)
      : undefined;
  });

  const marksOf = memoize((address: Address) =>
    memoize((argument: string) => {
      const traced = withNames().argument(address, argument);
      const words = new Set(traced ? wordsIn(traced.value) : []);
      return (traced?.names() ?? []).flatMap((input) => {
        const value = input.guard ? UNRECORDED : input.value();
        if (hasUnrecorded(value) || !wordsIn(value).every((word) => words.has(word))) return [];
        return [markOf(input, [], value), ...leaves(value).map(([path, leaf]) => markOf(input, path, leaf))];
      });
    }),
  );

  const dependants = memoize(() =>
    groupBy(
      [...configuration.vertices().values()].flatMap((reader) =>
        reader.dependencies().flatMap(({ on, hop }) => (hop && on.is !== 'resource' ? [{ on, hop, reader }] : [])),
      ),
      ({ on }) => on.name,
    ),
  );

  /** The arguments that a named value reaches, nearest first. A `for_each` hands it to all that use `each`. */
  function readersOf(name: string): [block: string, argument: string][] {
    const [reached, found] = [new Set([name]), new Map<string, [string, string]>()];
    for (const one of reached) {
      for (const { hop, reader } of dependants().get(one) ?? []) {
        const all = [...(configuration.declaration(reader.name)?.arguments ?? [])];
        const isRepeated = hop.is === 'meta' && hop.name === 'for_each';
        if (reader.is === 'start' && isRepeated)
          for (const other of configuration.vertices().keys())
            if (other.startsWith(`${reader.name}.var.`)) reached.add(other);
        if (reader.is !== 'resource') reached.add(reader.name);
        else if (!isData(reader.name)) {
          for (const [argument, { text }] of all)
            if (hop.is === 'attribute' ? hop.ref.path[0] === argument : isRepeated && text.includes('each.'))
              found.set(`${reader.name} ${argument}`, [reader.name, argument]);
        }
      }
    }
    const keys = [...found.keys()];
    const asked = [keys.filter((key) => isAffected.has(key)), keys].flatMap((some) => some.slice(0, ASKED.arguments));
    return [...new Set(asked)].flatMap((key) => [found.get(key) ?? ['', '']]);
  }

  const marksFor = memoize(
    (name: string) =>
      new Set(
        readersOf(name).flatMap(([block, argument]) => {
          if (isIgnored(configuration.declaration(block), [argument])) return [];
          const most = isAffected.has(`${block} ${argument}`) ? ASKED.ofAffected : ASKED.instances;
          return scene
            .instancesOf(block)
            .slice(0, most)
            .flatMap((address) => (changedIn(address)?.includes(argument) === false ? marksOf(address)(argument) : []));
        }),
      ),
  );

  const kept = memoize(() => {
    const stays = (block: Address) =>
      within(block).some(({ action }) => action === 'no-op' || action === 'update' || action === 'replace');
    const lasting = withNames()
      .expansions()
      .filter(({ block }) => stays(block));
    const inputs = uniqueBy(lasting, ({ block }) => blockOf(block)).flatMap(({ traced }) => traced.names());
    return new Set(inputs.map((input) => markOf(input, [], UNRECORDED)));
  });
  return {
    clear: (input, path = [], value = input.value()) =>
      input.hop.is !== 'attribute' && marksFor(blockOf(formatHop(input.hop))).has(markOf(input, path, value)),
    keep: (input) => kept().has(markOf(input, [], UNRECORDED)),
  };
}
