import { unquoted } from './expression.ts';
import { attributeOf, nameOf, type Access, type Body, type Call, type Expression, type Reference } from './tree.ts';

/** A reference as written: its names, with null for an index or a splat. */
export type Mention = (string | null)[];

/** Stands for the output in a mention of a module call whose instances are counted and not read. */
export const NO_OUTPUT = '';

/** The names that loops bind, each with the module instance that it stands for, if it does. */
type Bound = ReadonlyMap<string, Mention | undefined>;

interface Mentions {
  references: Mention[];
  /** The references to what lies outside the expressions, as they are written. */
  written: Reference[];
  calls: Call[];
}

const stepsOf = (accesses: Access[]): Mention =>
  accesses.flatMap((access) =>
    access.is === 'attribute' ? [access.name] : access.is === 'index' ? [null] : [null, ...stepsOf(access.each)],
  );

const keysOf = (accesses: Access[]): Expression[] =>
  accesses.flatMap((access) =>
    access.is === 'index' ? [access.key] : access.is === 'splat' ? keysOf(access.each) : [],
  );

/** The name that a `dynamic` block binds. */
export function iteratorOf(block: { body: Body; labels: string[] }): string {
  const attribute = attributeOf(block.body, 'iterator');
  const name = attribute && unquoted(attribute.expression);
  return name?.is === 'reference' ? name.root : (block.labels[0] ?? '');
}

function expressionsIn(body: Body, bound: Bound): [Expression, Bound][] {
  return body.flatMap((item): [Expression, Bound][] => {
    if (item.is === 'attribute') return [[item.expression, bound]];
    if (nameOf(item) === item.name) return expressionsIn(item.body, bound);
    const inner = new Map(bound).set(iteratorOf(item), undefined);
    return item.body.flatMap((part) => expressionsIn([part], part.name === 'for_each' ? bound : inner));
  });
}

export function operandsOf(expression: Expression): Expression[] {
  switch (expression.is) {
    case 'template':
      return expression.parts;
    case 'repetition':
      return [expression.loop];
    case 'tuple':
      return expression.items;
    case 'object':
      return expression.entries.flatMap(({ key, value }) => [key, value]);
    case 'reference':
      return keysOf(expression.accesses);
    case 'traversal':
      return [expression.from, ...keysOf(expression.accesses)];
    case 'not':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'conditional':
      return [expression.condition, expression.then, expression.otherwise];
    case 'call':
      return expression.arguments;
    default:
      return [];
  }
}

/** What some arguments and blocks refer to and call, found without evaluating them. */
export function mentionsIn(body: Body): Mentions {
  const found: Mentions = { references: [], written: [], calls: [] };
  const pending = expressionsIn(body, new Map());
  for (const [expression, bound] of pending) {
    for (const operand of operandsOf(expression)) pending.push([operand, bound]);
    if (expression.is === 'call') found.calls.push(expression);
    else if (expression.is === 'reference') {
      const start = bound.has(expression.root) ? bound.get(expression.root) : [expression.root];
      if (!bound.has(expression.root)) found.written.push(expression);
      if (start) found.references.push([...start, ...stepsOf(expression.accesses)]);
    } else if (expression.is === 'for') {
      const { collection, keyName, valueName, key, value, condition } = expression;
      const overCall =
        collection.is === 'reference' && collection.root === 'module' && collection.accesses.length === 1;
      const instance = overCall ? ['module', ...stepsOf(collection.accesses), null] : undefined;
      if (overCall) found.written.push(collection);
      if (instance) found.references.push([...instance, NO_OUTPUT]);
      else pending.push([collection, bound]);
      const inner = new Map(bound).set(keyName ?? valueName, undefined).set(valueName, instance);
      for (const part of [key, value, condition]) if (part) pending.push([part, inner]);
    }
  }
  return found;
}
