// The named values that may have been edited, for one difference.
import type { Input, Traced } from '../config/evaluator.ts';
import { blockOf, isData } from '../model/address.ts';
import { uniqueBy } from '../model/collections.ts';
import type { Path } from '../model/path.ts';
import type { Hop, Ref } from '../model/ref.ts';
import { hasUnrecorded, isPrimitive, leaves, UNRECORDED, type Value } from '../model/value.ts';
import { valueIn } from '../trace/changes/upstream.ts';
import { bearing, spells, type Hunk } from './hunks.ts';
import type { Setting } from './setting.ts';
import type { Witnesses } from './witnesses.ts';

/** A data source may read another, and that a third. */
const DEEPEST_READ = 3;

export interface Suspect extends Input {
  /** It is what a data source gives, which no line of the configuration holds. */
  result?: Ref;
}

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
