import { memoize } from '../model/collections.ts';
import { embeddedJson } from '../model/json.ts';
import {
  child,
  children,
  formatValue,
  hasUnknown,
  isPrimitive,
  leaves,
  number,
  string,
  type Bool,
  type Num,
  type Obj,
  type Sequence,
  type Str,
  type Unrecorded,
  type Value,
} from '../model/value.ts';

/** `unsure` where an unknown or unrecorded part could go either way. */
export type Comparison = 'same' | 'different' | 'unsure';
type Comparer = (first: Value, second: Value) => Comparison;

function all(results: Iterable<Comparison>): Comparison {
  let verdict: Comparison = 'same';
  for (const result of results) {
    if (result === 'different') return result;
    if (result === 'unsure') verdict = result;
  }
  return verdict;
}

const verdict = (same: boolean): Comparison => (same ? 'same' : 'different');

/** Null, or one of the zero values that legacy providers and flatmap put in its place. */
export function isBlank(value: Value | undefined): boolean {
  if (value === undefined || value.kind === 'null') return true;
  if (isPrimitive(value))
    return value.value === '' || value.value === false || (value.kind === 'number' && value.value === '0');
  if (value.kind === 'sequence') return value.items.length === 0 && !value.partial;
  return value.kind === 'object' && !value.rest && Object.keys(value.members).length === 0;
}

/** Blank, except for false and zero, which are values that people set. */
export const isEmpty = (value: Value): boolean => value.kind !== 'bool' && value.kind !== 'number' && isBlank(value);

/** The primitives of a value that say something, those inside JSON too. */
export const textsOf = (value: Value): string[] =>
  leaves(value).flatMap(([, leaf]) => {
    const inner = embeddedJson(leaf);
    return inner ? textsOf(inner) : isPrimitive(leaf) && !isBlank(leaf) ? [String(leaf.value)] : [];
  });

export const isNumeric = (text: string): boolean => /^-?\d+(\.\d+)?(e[+-]?\d{1,3})?$/i.test(text);

/** Flatmap and binary plans spell numbers and booleans as strings, so the kind alone is no difference. */
function samePrimitive(first: Bool | Num | Str, second: Bool | Num | Str): boolean {
  if (first.kind === 'string' && second.kind === 'string') {
    const tidy = (text: string) => (first.rewrapped || second.rewrapped ? text.replace(/ +/g, ' ') : text).normalize();
    return first.value === second.value || tidy(first.value) === tidy(second.value);
  }
  const spell = ({ value }: Bool | Num | Str) =>
    isNumeric(String(value)) ? number(String(value)).value : String(value);
  return spell(first) === spell(second);
}

/** What plan text shows of a string can rule a value out, and never confirm it. */
function compareShown(unrecorded: Unrecorded, other: Value): Comparison {
  if (other.kind === 'unrecorded' && unrecorded.unchanged && other.unchanged) return 'same';
  if (!unrecorded.shown) return 'unsure';
  const text = other.kind === 'unrecorded' ? other.shown : other;
  const squeeze = (value: Str) => string(value.value.replace(/\s+/g, ' ').trim());
  const [mine, theirs] =
    unrecorded.shown.kind === 'string' && text?.kind === 'string'
      ? [squeeze(unrecorded.shown), squeeze(text)]
      : [unrecorded.shown, embeddedJson(other) ?? text];
  return theirs && compare(mine, theirs) === 'different' ? 'different' : 'unsure';
}

/** Whether two records hold one value. Sensitive marks are no part of it. */
export function compare(first: Value, second: Value): Comparison {
  if (first.kind === 'unknown' || second.kind === 'unknown') return 'unsure';
  if (first.kind === 'unrecorded') return compareShown(first, second);
  if (second.kind === 'unrecorded') return compareShown(second, first);
  if (isPrimitive(first) && isPrimitive(second)) return verdict(samePrimitive(first, second));
  if (first.kind === 'object' && second.kind === 'object') return compareObjects(first, second);
  if (first.kind === 'sequence' && second.kind === 'sequence') {
    const positional = first.type !== 'set' && second.type !== 'set' && !first.partial && !second.partial;
    // The unknown elements of a set sort last, so they move once they are known.
    const mayMove = (first.type ?? second.type) === undefined && (hasUnknown(first) || hasUnknown(second));
    return positional && !mayMove ? compareInOrder(first, second, compare) : compareAsSets(first, second, compare);
  }
  return verdict(first.kind === second.kind);
}

export function keysOf(...values: Value[]): string[] {
  const keys = new Set<string>();
  for (const value of values) if (value.kind === 'object') for (const key in value.members) keys.add(key);
  return [...keys].sort();
}

function compareObjects(first: Obj, second: Obj): Comparison {
  const members = keysOf(first, second).map((key) => {
    const [mine, theirs] = [child(first, key), child(second, key)];
    if (mine && theirs) return compare(mine, theirs);
    // Plan text and flatmap leave out what other formats write as null or empty.
    return (mine ?? theirs)?.kind === 'unknown' ? 'unsure' : verdict(isBlank(mine ?? theirs));
  });
  if (first.rest || second.rest) members.push(first.rest && second.rest ? compare(first.rest, second.rest) : 'unsure');
  return all(members);
}

function compareInOrder(first: Sequence, second: Sequence, each: Comparer): Comparison {
  if (first.items.length !== second.items.length) return 'different';
  return all(first.items.map((item, i) => each(item, second.items[i] ?? item)));
}

/** The best that one item achieves against any of the others. */
export function bestMatch(others: readonly Value[], test: (other: Value) => Comparison): Comparison {
  let best: Comparison = 'different';
  for (const other of others) {
    const result = test(other);
    if (result === 'same') return result;
    if (result === 'unsure') best = result;
  }
  return best;
}

/** Two large sets that differ are not compared item by item beyond this. */
export const MOST_COMPARISONS = 250_000;
const FEW = 16;

/** `bestMatch` for many items. One with an equal finds it at once; the others are unsure once the work is too much. */
export function matcher(others: readonly Value[], each: Comparer): (item: Value) => Comparison {
  const equals = memoize(() => new Map(others.map((other) => [formatValue(other), other])));
  let comparisons = 0;
  return (item) => {
    const equal = others.length > FEW && equals().get(formatValue(item));
    if (equal && each(item, equal) === 'same') return 'same';
    if (comparisons > MOST_COMPARISONS) return 'unsure';
    comparisons += others.length;
    return bestMatch(others, (other) => each(item, other));
  };
}

function compareAsSets(first: Sequence, second: Sequence, each: Comparer): Comparison {
  if (!first.partial && !second.partial && compareInOrder(first, second, each) === 'same') return 'same';
  const within = (found: Comparison, partial?: boolean) => (partial && found === 'different' ? 'unsure' : found);
  return all([
    ...first.items.map(matcher(second.items, each)).map((found) => within(found, second.partial)),
    ...second.items.map(matcher(first.items, (a, b) => each(b, a))).map((found) => within(found, first.partial)),
    first.partial || second.partial ? 'unsure' : 'same',
  ]);
}

/**
 * Whether a recorded value is what a provider would hold for a configured one: it converts types, fills in members
 * that are not set, and may keep a sequence as a set.
 */
export function fits(configured: Value, recorded: Value): Comparison {
  if (configured.kind === 'null') return 'same';
  if (configured.kind === 'unknown' && recorded.kind === 'unknown') return 'same';
  if (isBlank(configured) && isBlank(recorded)) return 'same';
  if (configured.kind === 'object' && recorded.kind === 'object') {
    return all(
      children(configured).map(([key, member]) => {
        const stored = child(recorded, key);
        return stored ? fits(member, stored) : member.kind === 'unrecorded' ? 'unsure' : verdict(isBlank(member));
      }),
    );
  }
  if (configured.kind === 'sequence' && recorded.kind === 'sequence') return compareAsSets(configured, recorded, fits);
  // Without a schema, a single block and a map look alike.
  const [block, ...more] = configured.kind === 'sequence' ? configured.items : [];
  if (block && more.length === 0 && recorded.kind === 'object') return fits(block, recorded);
  return compare(configured, recorded);
}
