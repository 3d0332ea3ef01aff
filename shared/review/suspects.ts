// The named values that may have been edited, for one difference.
import type { Input, Traced } from '../config/evaluator.ts';
import { blockOf, isData } from '../model/address.ts';
import { memoize, uniqueBy } from '../model/collections.ts';
import { formatPath, type Path } from '../model/path.ts';
import { formatPlace } from '../model/place.ts';
import { formatHop, type Hop, type Ref } from '../model/ref.ts';
import { formatValue, hasUnrecorded, isPrimitive, leaves, UNRECORDED, type Value } from '../model/value.ts';
import { changedAttributes } from '../runs/standing.ts';
import { valueIn } from '../trace/upstream.ts';
import { bearing, spells, wordsIn, type Hunk } from './hunks.ts';
import type { Setting } from './setting.ts';

/** A data source may read another, and that a third. */
const DEEPEST_READ = 3;
/** How many instances of a block are asked whether a named value is as it was. */
const WITNESSES = { ofAffected: 40, ofOthers: 2 };

export interface Suspect extends Input {
  /** It is what a data source gives, which no line of the configuration holds. */
  result?: Ref;
}

/** A named value by where it is written, so that all instances and calls of its module share it. */
export const holderOf = ({ hop }: Pick<Input, 'hop'>): string =>
  `${hop.place ? formatPlace(hop.place) : ''} ${hop.is === 'attribute' ? formatPath(hop.ref.path) : 'name' in hop && hop.name}`;

const markOf = (input: Input, path: Path, value: Value) =>
  `${holderOf(input)} ${formatPath([...input.path, ...path])} ${formatValue(value)}`;

/** Its named values, the files that it reads, and the same for the data sources that it reads. */
export function suspectsOf(setting: Setting, traced: Traced, onwards: Hop[] = [], depth = 0): Suspect[] {
  const { scene, withNames } = setting;
  const files = traced.impurities().flatMap(({ name, arguments: [first] }): Suspect[] => {
    if (!name.includes('file') || first?.value.kind !== 'string') return [];
    const file = first.value.value.replace(/^\.\//, '');
    const hop: Hop = {
      is: 'call',
      module: [],
      name: 'file',
      place: { file },
      expression: scene.configuration.texts.get(file),
    };
    return [{ hop, path: [], value: () => UNRECORDED, via: onwards, guard: false }];
  });
  const reads = traced.sources().filter(({ resource }) => depth < DEEPEST_READ && isData(resource));
  const behindReads = uniqueBy(reads, ({ resource }) => blockOf(resource)).flatMap(({ resource, path, via, guard }) => {
    const declaration = scene.configuration.declaration(resource);
    const instance = scene.run.instances.get(resource);
    const result: Hop = { is: 'attribute', ref: { resource, path }, place: declaration?.place };
    const value = () => (instance ? valueIn(instance, 'planned', path) : UNRECORDED);
    const later = [result, ...via, ...onwards];
    const given = [...(declaration?.arguments ?? [])].flatMap(([name, { place, text }]): Suspect[] => {
      const argument = withNames().argument(resource, name);
      if (!argument) return [];
      const hop: Hop = { is: 'attribute', ref: { resource, path: [name] }, place, expression: text };
      const own = { hop, path: [], value: () => argument.value, via: later, guard };
      return [own, ...suspectsOf(setting, argument, [hop, ...later], depth + 1)];
    });
    return [{ hop: result, path: [], value, via: later.slice(1), guard, result: { resource, path } }, ...given];
  });
  const inputs = traced.names().map((input) => ({ ...input, via: [...input.via, ...onwards] }));
  return [...inputs, ...files, ...behindReads];
}

/** What the unchanged parts of a plan show to be as it was. */
export interface Witnesses {
  /** Some unchanged argument holds this very value. */
  clear(input: Input, path?: Path, value?: Value): boolean;
  /** It decides the instances of a block that had some before and keeps some. */
  keep(input: Input): boolean;
}

export function witnessesOf(setting: Setting, affected: ReadonlySet<string>): Witnesses {
  const { scene, withNames, within } = setting;
  const { run, configuration } = scene;
  const isListed = run.plans[0]?.form === 'json' || run.plans[0]?.form === 'binary';

  function marksIn(traced?: Traced): string[] {
    const inputs = traced?.names().filter(({ guard }) => !guard) ?? [];
    const words = new Set(traced && inputs.length > 0 ? wordsIn(traced.value) : []);
    return inputs.flatMap((input) => {
      const value = input.value();
      if (hasUnrecorded(value) || !wordsIn(value).every((word) => words.has(word))) return [];
      return [markOf(input, [], value), ...leaves(value).map(([path, leaf]) => markOf(input, path, leaf))];
    });
  }

  /** Only the arguments that mention a name can hold it, and the rest need no evaluating. */
  const marksFor = memoize((name: string) => {
    const reading = readersOf(name);
    return new Set(
      configuration.declarations().flatMap(({ block, arguments: all, ignoreChanges }) => {
        const vertex = configuration.vertices().get(block);
        if (isData(block) || ignoreChanges === 'all' || !vertex || !reading.has(block)) return [];
        const names = [...all].flatMap(([one, { text }]) =>
          /\b(?:var|local|each|module)\./.test(text) && !ignoreChanges.some(([step]) => step === one) ? one : [],
        );
        const most = affected.has(block) ? WITNESSES.ofAffected : WITNESSES.ofOthers;
        return scene
          .instancesOf(block)
          .slice(0, most)
          .flatMap((address) => marksOf(address)(names.join()));
      }),
    );
  });
  const marksOf = memoize((address: string) =>
    memoize((names: string) => {
      const { action, change } = run.instances.get(address) ?? {};
      if (!['no-op', 'update', 'replace'].includes(action ?? '') || (isListed && !change)) return [];
      const changed = change && action !== 'no-op' ? changedAttributes(change).map(({ name }) => name) : [];
      return names
        .split(',')
        .flatMap((name) => (changed.includes(name) ? [] : marksIn(withNames().argument(address, name))));
    }),
  );

  const dependants = memoize(() => {
    const found = new Map<string, string[]>();
    for (const { name, dependencies } of configuration.vertices().values())
      for (const { on } of dependencies()) if (!found.get(on.name)?.push(name)) found.set(on.name, [name]);
    return found;
  });
  /** The blocks that a named value reaches through other named values. */
  function readersOf(name: string): Set<string> {
    const reached = new Set([name]);
    for (const one of reached)
      if (configuration.vertices().get(one)?.is !== 'resource')
        for (const next of dependants().get(one) ?? []) reached.add(next);
    return reached;
  }

  const kept = memoize(
    () =>
      new Set(
        uniqueBy(
          withNames()
            .expansions()
            .filter(({ block }) =>
              within(block).some(({ action }) => action !== 'create' && action !== 'delete' && action !== 'read'),
            ),
          ({ block }) => blockOf(block),
        ).flatMap(({ traced }) => traced.names().map((input) => markOf(input, [], UNRECORDED))),
      ),
  );
  return {
    clear: (input, path = [], value = input.value()) =>
      input.hop.is !== 'attribute' && marksFor(blockOf(formatHop(input.hop))).has(markOf(input, path, value)),
    keep: (input) => kept().has(markOf(input, [], UNRECORDED)),
  };
}

const textsIn = new WeakMap<Value, [Path, string, Value][]>();

/** The leaves of a value and the keys that lead to them. */
function partsOf(value: Value): [Path, string, Value][] {
  const parts =
    textsIn.get(value) ??
    leaves(value).flatMap(([path, leaf]): [Path, string, Value][] => [
      ...(isPrimitive(leaf) ? [[path, String(leaf.value), leaf] as [Path, string, Value]] : []),
      ...path.flatMap((step, i): [Path, string, Value][] =>
        typeof step === 'string' ? [[path.slice(0, i + 1), step, UNRECORDED]] : [],
      ),
    ]);
  textsIn.set(value, parts);
  return parts;
}

/** The part of a suspect that supplies what is new in a hunk, if any does. */
export function supplying(suspect: Suspect, hunk: Hunk, witnesses: Witnesses): Path | undefined {
  const value = suspect.value();
  for (const [path, text, leaf] of partsOf(value)) {
    // A key is new only in what is added, and a document that is parsed holds its parts as text.
    const isKey = leaf === UNRECORDED;
    const supplies = hunk.stretches.some((stretch) => {
      const how = bearing(text, stretch);
      const holds = /^\s*[[{]|\n/.test(text) && text.includes(stretch.text);
      return isKey ? how === 'fills' && hunk.kind === 'added' : how === 'fills' || (how && path.length > 0) || holds;
    });
    if (supplies && !witnesses.clear(suspect, path, leaf)) return path;
  }
  return hasUnrecorded(value) && spells(suspect.hop.expression ?? '', hunk) ? [] : undefined;
}
