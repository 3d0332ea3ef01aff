// The edges that plan JSON's `configuration` shows. It omits locals and dynamic blocks, so some are missing.
import { blockOf } from '../../model/address.ts';
import { isJsonObject } from '../../model/json.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Reference } from '../../model/plan.ts';
import { asObject, asString, entriesIn, objectsIn, stringsIn, type Json } from '../loose.ts';

type End = Reference['from'];

interface Scope {
  /** `module.a.module.b.`, or empty for the root. */
  prefix: string;
  module: Json;
  inputs: Map<string, unknown>;
  parent?: Scope;
  calls: Map<string, Scope>;
  resolved: Map<string, End[]>;
}

const NOT_RESOURCES = new Set(['local', 'count', 'each', 'self', 'path', 'terraform', 'tofu']);

export const readReferences = (root: Json): Reference[] => referencesIn(scopeOf('', root, {}));

function scopeOf(prefix: string, module: Json, inputs: Json, parent?: Scope): Scope {
  const scope: Scope = {
    prefix,
    module,
    inputs: new Map(Object.entries(inputs)),
    parent,
    calls: new Map(),
    resolved: new Map(),
  };
  for (const [name, call] of entriesIn(module.module_calls)) {
    scope.calls.set(
      name,
      scopeOf(`${prefix}module.${name}.`, asObject(call.module), asObject(call.expressions), scope),
    );
  }
  return scope;
}

function referencesIn(scope: Scope): Reference[] {
  const own = objectsIn(scope.module.resources).flatMap((resource) => {
    const block = scope.prefix + (asString(resource.address) ?? '');
    const edges = (expression: unknown, attribute?: string) =>
      resolveAll(scope, expression, 0).map((from) => ({ from, to: { block, attribute } }));
    return [
      ...Object.entries(asObject(resource.expressions)).flatMap(([name, expression]) => edges(expression, name)),
      ...edges([resource.count_expression, resource.for_each_expression, { references: resource.depends_on }]),
    ];
  });
  return [...own, ...[...scope.calls.values()].flatMap(referencesIn)];
}

/** The names in an expression or in nested blocks. Each is followed by its own prefixes, which say nothing new. */
function namesIn(expression: unknown): string[] {
  if (Array.isArray(expression)) return expression.flatMap(namesIn);
  if (!isJsonObject(expression) || 'constant_value' in expression) return [];
  if (!Array.isArray(expression.references)) return Object.values(expression).flatMap(namesIn);
  const isPrefix = (name: string, of = '') => of.startsWith(`${name}.`) || of.startsWith(`${name}[`);
  return stringsIn(expression.references).filter((name, i, names) => !isPrefix(name, names[i - 1]));
}

function resolveAll(scope: Scope, expression: unknown, hops: number): End[] {
  const ends = namesIn(expression).flatMap((name) => resolve(scope, blockOf(name), hops));
  return [...new Map(ends.map((end) => [`${end.block} ${end.attribute}`, end])).values()];
}

function resolve(scope: Scope, name: string, hops: number): End[] {
  const known = scope.resolved.get(name);
  if (known || hops > LIMITS.depth) return known ?? [];
  scope.resolved.set(name, []); // ends a cycle
  const ends = follow(scope, name.split('.'), hops + 1);
  scope.resolved.set(name, ends);
  return ends;
}

function follow(scope: Scope, steps: string[], hops: number): End[] {
  const [root = '', name = '', output] = steps;
  if (root === 'var') return scope.parent ? resolveAll(scope.parent, scope.inputs.get(name), hops) : [];
  if (root === 'module') {
    const called = scope.calls.get(name);
    const outputs = entriesIn(called?.module.outputs).filter(([key]) => output === undefined || key === output);
    return called
      ? resolveAll(
          called,
          outputs.map(([, { expression }]) => expression),
          hops,
        )
      : [];
  }
  if (NOT_RESOURCES.has(root)) return [];
  const length = root === 'data' || root === 'ephemeral' ? 3 : 2;
  return [{ block: scope.prefix + steps.slice(0, length).join('.'), attribute: steps[length] }];
}
