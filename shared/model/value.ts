import Big from 'big.js';
import type { Path, Step } from './path.ts';

/** Immutable plain data, so that a value crosses ports and goes into SQLite as it is. */
export type Value = Null | Bool | Num | Str | Sequence | Obj | Unknown | Unrecorded;

interface Marked {
  /** Covers everything inside the value too. */
  readonly sensitive?: boolean;
}
export interface Null extends Marked {
  readonly kind: 'null';
}
export interface Bool extends Marked {
  readonly kind: 'bool';
  readonly value: boolean;
}
export interface Num extends Marked {
  readonly kind: 'number';
  /** Exact and in one spelling, so equal numbers have equal text. */
  readonly value: string;
}
export interface Str extends Marked {
  readonly kind: 'string';
  readonly value: string;
  /** Recovered from wrapped text, where a run of spaces may have become one. */
  readonly rewrapped?: boolean;
}
export interface Sequence extends Marked {
  readonly kind: 'sequence';
  readonly items: readonly Value[];
  /** Absent where the evidence does not say: there are no provider schemas. */
  readonly type?: 'list' | 'set';
  /** Further items may exist, and positions mean nothing: hidden blocks, or a 0.11 diff of some elements. */
  readonly partial?: boolean;
}
/** An object, a map or a block. */
export interface Obj extends Marked {
  readonly kind: 'object';
  /** Keys come from users (`__proto__` too): build with `object` and read with `child`. */
  readonly members: Readonly<Record<string, Value>>;
  /** What stands for the members that the evidence leaves out. Absent when there are none. */
  readonly rest?: Unrecorded;
}
/** Terraform does not know yet: "(known after apply)". */
export interface Unknown extends Marked {
  readonly kind: 'unknown';
}
/** Our evidence does not say. */
export interface Unrecorded extends Marked {
  readonly kind: 'unrecorded';
  /** A plan left it out because it is known and the same before and after. */
  readonly unchanged?: boolean;
  /** What plan text shows in place of an exact string: a trimmed heredoc, or the structure inside `jsonencode`. */
  readonly shown?: Value;
}

export const NULL: Null = { kind: 'null' };
export const UNKNOWN: Unknown = { kind: 'unknown' };
export const UNRECORDED: Unrecorded = { kind: 'unrecorded' };
export const UNCHANGED: Unrecorded = { kind: 'unrecorded', unchanged: true };

export const bool = (value: boolean): Bool => ({ kind: 'bool', value });
export const string = (value: string): Str => ({ kind: 'string', value });

/** Beyond this exponent a number keeps its `e`, since writing out `1e999999999` would exhaust memory. */
const LONGEST_EXPONENT = 400;

/** Throws on text that is not a decimal number. */
export function number(value: number | bigint | string): Num {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return { kind: 'number', value: String(value) };
  const exact = new Big(value);
  const text = Math.abs(exact.e) > LONGEST_EXPONENT ? exact.toExponential() : exact.toFixed();
  return { kind: 'number', value: text === '-0' ? '0' : text };
}

export const sequence = (items: readonly Value[], type?: Sequence['type']): Sequence =>
  type ? { kind: 'sequence', items, type } : { kind: 'sequence', items };

export function object(entries: Iterable<readonly [string, Value]>, rest?: Unrecorded): Obj {
  const members = Object.fromEntries(entries);
  return rest ? { kind: 'object', members, rest } : { kind: 'object', members };
}

/** As `object`, with the keys of a record, and several times as fast. */
export function objectFrom<Member>(record: Record<string, Member>, read: (member: Member, key: string) => Value): Obj {
  // In the copy `__proto__` is a key of its own, so assigning to it is safe.
  const members: Record<string, Member | Value> = { ...record };
  for (const key in record) members[key] = read(record[key] as Member, key);
  return { kind: 'object', members: members as Record<string, Value> };
}

export const markSensitive = <V extends Value>(value: V): V =>
  value.sensitive ? value : { ...value, sensitive: true };

export const isPrimitive = (value: Value): value is Bool | Num | Str =>
  value.kind === 'string' || value.kind === 'number' || value.kind === 'bool';

/** A primitive without quotes; nothing for any other value. */
export const primitiveText = (value?: Value): string | undefined =>
  value && isPrimitive(value) ? String(value.value) : undefined;

/** What plan text shows of a value counts as the value. */
export const shownBy = (value: Value): Value => (value.kind === 'unrecorded' && value.shown) || value;

/** The string that a value is, or that plan text shows for it. */
export function shownText(value: Value): string | undefined {
  if (value.kind === 'unrecorded') return value.shown && shownText(value.shown);
  return value.kind === 'string' ? value.value : undefined;
}

/** The evidence shows nothing of it, not even roughly. */
export const isUnshown = (value: Value): boolean => value.kind === 'unrecorded' && !value.shown;

/** The recorded members or items of a collection; nothing for any other value. */
export function children(value: Value): [Step, Value][] {
  if (value.kind === 'object') return Object.entries(value.members);
  return value.kind === 'sequence' ? value.items.map((item, index) => [index, item]) : [];
}

/** One step down, or undefined where nothing is there. What lies inside an unknown is unknown, and so on. */
export function child(value: Value, step: Step): Value | undefined {
  const found = stepInto(value, step);
  return found && value.sensitive ? markSensitive(found) : found;
}

function stepInto(value: Value, step: Step): Value | undefined {
  switch (value.kind) {
    case 'object':
      return Object.hasOwn(value.members, step) ? value.members[step] : value.rest;
    case 'sequence':
      return value.partial ? UNRECORDED : typeof step === 'number' ? value.items[step] : undefined;
    case 'unknown':
      return UNKNOWN;
    case 'unrecorded':
      return value.unchanged ? UNCHANGED : UNRECORDED;
    default:
      return undefined;
  }
}

export const valueAt = (value: Value, path: Path): Value | undefined =>
  path.reduce<Value | undefined>((inner, step) => inner && child(inner, step), value);

/** Whether the value, or anything inside it, passes the test. */
export function contains(value: Value, test: (part: Value) => boolean): boolean {
  if (test(value)) return true;
  if (value.kind === 'sequence') return value.items.some((item) => contains(item, test));
  return value.kind === 'object' && Object.values(value.members).some((member) => contains(member, test));
}

export const hasUnknown = (value: Value): boolean => contains(value, (part) => part.kind === 'unknown');
export const hasSensitive = (value: Value): boolean => contains(value, (part) => part.sensitive === true);
export const hasUnrecorded = (value: Value): boolean =>
  contains(
    value,
    (part) =>
      part.kind === 'unrecorded' ||
      (part.kind === 'object' && part.rest !== undefined) ||
      (part.kind === 'sequence' && part.partial === true),
  );

/** Every value that holds no other, empty collections included. */
export function leaves(value: Value, path: Path = []): [Path, Value][] {
  const inner = children(value);
  if (inner.length === 0) return [[path, value]];
  return inner.flatMap(([step, part]) => leaves(value.sensitive ? markSensitive(part) : part, [...path, step]));
}

/** One line in the style of HCL. It hides nothing: mask the value first. */
export function formatValue(value: Value): string {
  switch (value.kind) {
    case 'null':
      return 'null';
    case 'bool':
    case 'number':
      return String(value.value);
    case 'string':
      return JSON.stringify(value.value);
    case 'sequence':
      return `[${[...value.items.map(formatValue), ...(value.partial ? ['…'] : [])].join(', ')}]`;
    case 'object': {
      const members = Object.entries(value.members).map(
        ([key, member]) => `${formatKey(key)} = ${formatValue(member)}`,
      );
      if (value.rest) members.push('…');
      return members.length > 0 ? `{ ${members.join(', ')} }` : '{}';
    }
    case 'unknown':
      return '(known after apply)';
    case 'unrecorded':
      if (value.shown) return formatValue(value.shown);
      return value.sensitive ? '(sensitive value)' : value.unchanged ? '(unchanged)' : '(not in these files)';
  }
}

const formatKey = (key: string): string => (/^[A-Za-z_][\w-]*$/.test(key) ? key : JSON.stringify(key));
