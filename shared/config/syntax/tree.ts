import type { Place } from '../../model/place.ts';
import { string, type Value } from '../../model/value.ts';

export type Operator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

export type Expression =
  | { is: 'literal'; value: Value }
  | { is: 'template'; parts: Expression[] }
  /** The text of a `%{ for }` directive. */
  | { is: 'repetition'; loop: Loop }
  | { is: 'tuple'; items: Expression[] }
  | { is: 'object'; entries: Entry[] }
  | { is: 'traversal'; from: Expression; accesses: Access[] }
  | { is: 'not'; operand: Expression }
  /** Never parsed: how 0.11 evaluates an interpolation, whose numbers and bools become strings. */
  | { is: 'stringified'; operand: Expression }
  | { is: 'binary'; operator: Operator; left: Expression; right: Expression }
  | Conditional
  | Reference
  | Call
  | Loop;

export interface Entry {
  key: Expression;
  value: Expression;
}

export type Access =
  { is: 'attribute'; name: string } | { is: 'index'; key: Expression } | { is: 'splat'; each: Access[] };

export interface Reference {
  is: 'reference';
  root: string;
  accesses: Access[];
  place: Place;
}

export interface Call {
  is: 'call';
  name: string;
  arguments: Expression[];
  /** The last argument is followed by `...`. */
  spread: boolean;
  place: Place;
}

export interface Conditional {
  is: 'conditional';
  condition: Expression;
  then: Expression;
  otherwise: Expression;
}

export interface Loop {
  is: 'for';
  keyName?: string;
  valueName: string;
  collection: Expression;
  /** Present when the result is an object. */
  key?: Expression;
  value: Expression;
  grouped?: boolean;
  condition?: Expression;
}

export interface Attribute {
  is: 'attribute';
  name: string;
  expression: Expression;
  place: Place;
  /** The source text of the expression. */
  text: string;
}

export interface Block {
  is: 'block';
  name: string;
  labels: string[];
  body: Body;
  place: Place;
  lastLine: number;
  text: string;
}

export type Item = Attribute | Block;
export type Body = Item[];

export interface ParsedFile {
  body: Body;
  problems: string[];
}

/** Terraform keeps every string in Unicode's composed form. */
export const textLiteral = (text: string): Expression => ({ is: 'literal', value: string(text.normalize()) });

export const attributeOf = (body: Body, name: string): Attribute | undefined =>
  body.findLast((item): item is Attribute => item.is === 'attribute' && item.name === name);

export const blocksOf = (body: Body, name: string): Block[] =>
  body.filter((item): item is Block => item.is === 'block' && item.name === name);

/** At any depth. */
export const attributesIn = (item: Item): Attribute[] =>
  item.is === 'attribute' ? [item] : item.body.flatMap(attributesIn);

/** The argument that an item sets: for a `dynamic` block, the type of the blocks it makes. */
export const nameOf = (item: Item): string =>
  item.is === 'block' && item.name === 'dynamic' ? (item.labels[0] ?? item.name) : item.name;

export function byName(body: Body): Map<string, [Item, ...Item[]]> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of body) if (!groups.get(nameOf(item))?.push(item)) groups.set(nameOf(item), [item]);
  return groups;
}

/** An item as an attribute: 0.11 lets `tags { … }` stand for `tags = { … }`. */
export function asAttribute(item: Item): Attribute {
  if (item.is === 'attribute') return item;
  const entries = item.body
    .map(asAttribute)
    .map(({ name, expression }) => ({ key: textLiteral(name), value: expression }));
  const expression = item.labels.reduceRight<Expression>(
    (value, label) => ({ is: 'object', entries: [{ key: textLiteral(label), value }] }),
    { is: 'object', entries },
  );
  return { is: 'attribute', name: item.name, expression, place: item.place, text: item.text };
}

/** The text of a literal string, number or bool. */
export function literalText(expression?: Expression): string | undefined {
  return expression?.is === 'literal' && 'value' in expression.value ? String(expression.value.value) : undefined;
}

export const settingOf = (body: Body, name: string): string | undefined =>
  literalText(attributeOf(body, name)?.expression);

/** The entries of an object expression whose keys are written out. */
export const entriesOf = (expression?: Expression): Map<string | undefined, Expression> =>
  new Map(expression?.is === 'object' ? expression.entries.map(({ key, value }) => [literalText(key), value]) : []);
