import { bool, isPrimitive, NULL, number, string, UNRECORDED, type Value } from '../../model/value.ts';
import type { Expression } from '../syntax/tree.ts';
import { guarded, withMark } from './annotated.ts';
import { elementsOf, isOpaque, isOpen, lazy, lazyObject, lazySequence, sequenceOf, type Lazy } from './collection.ts';
import { compute } from './compute.ts';
import { factsOf } from './facts.ts';
import { Computed, constant, failure, NOT_RECORDED } from './leaves.ts';
import { asBool, asDecimal, asText, compareValues, fingerprint } from './primitives.ts';
import type { Term } from './term.ts';
import { ANY, type MemberType, type Type } from './types.ts';

/** Evaluates the default of an `optional()` attribute. */
type Defaults = (expression: Expression) => Term;

const PRIMITIVES = {
  string: (value: Value) => string(asText(value)),
  number: (value: Value) => number(asDecimal(value)),
  bool: (value: Value) => bool(asBool(value)),
};

/** Converts leaf by leaf, and only when a leaf is asked for. */
export function convert(term: Term, type: Type, defaults: Defaults = () => NOT_RECORDED): Term {
  const { head } = term;
  if (type.is === 'any' || head.kind === 'null' || isOpaque(term)) return term;
  const mismatch = () => failure([term.outline()]);
  switch (type.is) {
    case 'string':
    case 'number':
    case 'bool': {
      const cast = PRIMITIVES[type.is];
      return head.kind === type.is ? term : compute([term], () => cast(head));
    }
    case 'object':
      return head.kind === 'object' ? convertObject(term, type.members, defaults) : mismatch();
  }
  if (head.kind !== (type.is === 'map' ? 'object' : 'sequence')) return mismatch();
  if (isOpen(term)) return term;

  const typeAt = (i: number) => (type.is === 'tuple' ? type.elements[i] : type.element) ?? ANY;
  const converted = elementsOf(term).map(
    ([, item], i) =>
      () =>
        convert(item(), typeAt(i), defaults),
  );
  const items = type.is !== 'tuple' && type.element.is === 'any' ? unified(converted) : converted;
  const outline = term.outline();
  if (type.is === 'set') return guarded(setOf(items.map((item) => item())), [outline]);
  if (type.is !== 'map') return guarded(lazySequence(items, 'list'), [outline]);
  const members = elementsOf(term).map(([key], i): [string, Lazy] => [String(key), items[i] ?? (() => NOT_RECORDED)]);
  return markedLike(term, lazyObject(members, { guards: [outline] }));
}

/** A rebuilt object keeps the mark of the whole. */
const markedLike = (original: Term, rebuilt: Term): Term =>
  original.head.sensitive ? withMark(rebuilt, true) : rebuilt;

function convertObject(term: Term, types: Map<string, MemberType>, defaults: Defaults): Term {
  const members = [...types].map(([name, { type, optional, fallback }]): [string, Lazy] => [
    name,
    () => {
      const given = term.at(name);
      if (!given && !optional) return failure([term.outline()]);
      if (given && (given.head.kind !== 'null' || !fallback)) return convert(given, type, defaults);
      return guarded(fallback ? convert(defaults(fallback), type, defaults) : constant(NULL), [
        given ?? term.outline(),
      ]);
    },
  ]);
  return markedLike(term, lazyObject(members));
}

/** The elements of a list or a map have one type: beside a string, numbers and bools become strings. */
export function unified(elements: Lazy[]): Lazy[] {
  const items = elements.map(lazy);
  let textual: boolean | undefined;
  return items.map((item) => () => {
    const term = item();
    if (!isPrimitive(term.head) || term.head.kind === 'string') return term;
    textual ??= items.some((sibling) => sibling().head.kind === 'string');
    return textual ? convert(term, { is: 'string' }) : term;
  });
}

/** Each element keeps its own sources. All of them decide where it stands, so they are its guards. */
export function setOf(items: Term[]): Term {
  // An unrecorded element may equal another, and has no place in the order.
  if (items.length > 1 && items.some(({ value }) => factsOf(value).unrecorded)) {
    return items.some((item) => item.fails()) ? failure(items) : new Computed(UNRECORDED, items);
  }
  const distinct = new Map(items.map((item) => [factsOf(item.value).unknown ? item : fingerprint(item.value), item]));
  const sorted = [...distinct.values()].sort((first, second) => compareValues(first.value, second.value));
  return guarded(sequenceOf(sorted, 'set'), items);
}
