import { memoize, uniqueBy } from '../../model/collections.ts';
import { LIMITS } from '../../model/limits.ts';
import { bool, markSensitive, NULL, number, type Value } from '../../model/value.ts';
import { guarded } from '../evaluate/annotated.ts';
import {
  compareText,
  elementsOf,
  isOpaque,
  isOpen,
  lazySequence,
  partOf,
  sequenceOf,
  type Lazy,
} from '../evaluate/collection.ts';
import { compute, invalid, obscured, undecided, unsupported } from '../evaluate/compute.ts';
import { convert, unified } from '../evaluate/convert.ts';
import { factsOf } from '../evaluate/facts.ts';
import { Computed, constant, failure } from '../evaluate/leaves.ts';
import { asBool, asInteger, asItems, asText, fingerprint } from '../evaluate/primitives.ts';
import type { Term } from '../evaluate/term.ts';
import { computing, structural, type CallSite, type Family } from './builtin.ts';
import { graphemes } from './strings.ts';

export const outlinesOf = (terms: Term[]): Term[] => terms.map((term) => term.outline());

export const itemsOf = (list: Term): Lazy[] =>
  list.head.kind === 'sequence' ? elementsOf(list).map(([, item]) => item) : invalid();

/** Runs `rearrange` once the arguments' elements can be listed. Their sizes are then guards of the result. */
export function listed(terms: Term[], rearrange: () => Term): Term {
  if (terms.some(isOpen)) return obscured(terms, outlinesOf(terms));
  if (terms.reduce((size, term) => size + term.steps().length, 0) > LIMITS.elements) unsupported();
  return guarded(rearrange(), outlinesOf(terms));
}

/** Runs `choose` once the `deciders` are wholly known. They are then guards of the result. */
export function chosenBy(deciders: Term[], choose: () => Term, parts = deciders): Term {
  const check = compute(deciders, () => NULL);
  return isOpaque(check) ? obscured(parts, [check]) : guarded(choose(), [check]);
}

const forced = (list: Term): Term[] => unified(itemsOf(list)).map((item) => item());
const texts = (list: Term): Term[] => itemsOf(list).map((item) => convert(item(), { is: 'string' }));
const isBlank = (value: Value): boolean => value.kind === 'null' || (value.kind === 'string' && value.value === '');

/** The first argument that is not `empty`. 0.11 settles for the last. */
function first(terms: Term[], empty: (term: Term) => boolean, { scope }: CallSite): Term {
  const position = terms.findIndex(
    (term, i) => isOpen(term) || !empty(term) || (scope.setting.legacy && i === terms.length - 1),
  );
  const found = terms[position] ?? invalid();
  if (found.fails()) return failure(terms);
  const choice = isOpen(found) ? undecided(terms.slice(position), [found.outline()]) : found;
  return guarded(choice, outlinesOf(terms.slice(0, position)));
}

/**
 * Without schemas we cannot tell whether an element that has no value is a list. We expect lists right inside the
 * argument and single values further down; an unknown one counts as a single value, and guards the others' positions.
 */
function flatten(list: Term): Term {
  const [items, guards, hidden]: [Term[], Term[], Term[]] = [[], [], []];
  const visit = (term: Term, depth: number): void => {
    if (items.length + guards.length > LIMITS.elements || depth > LIMITS.depth) unsupported();
    const { kind } = term.head;
    if (kind === 'sequence' || kind === 'unknown') guards.push(term.outline());
    if (kind === 'sequence' && !isOpen(term)) return itemsOf(term).forEach((item) => visit(item(), depth + 1));
    items.push(term);
    if (kind === 'sequence' || depth === 0 || (kind === 'unrecorded' && (depth === 1 || term.fails())))
      hidden.push(term.outline());
  };
  if (list.head.kind !== 'sequence' && !isOpaque(list)) invalid();
  visit(list, 0);
  return guarded(hidden.length > 0 ? obscured(items, hidden) : sequenceOf(items), guards);
}

/** Answers `settled` as soon as one known element passes the test, whatever the others turn out to be. */
function search(list: Term, others: Term[], test: (item: Value) => boolean, settled: boolean): Term {
  const known = (value: Value) => !factsOf(value).unknown && !factsOf(value).unrecorded;
  const { value } = list;
  const found =
    value.kind === 'sequence' && others.every((other) => known(other.value)) && value.items.filter(known).some(test);
  if (!found || known(value) || list.fails())
    return compute([list, ...others], () => bool(asItems(value).some(test) === settled));
  return new Computed(factsOf(value).sensitive ? markSensitive(bool(settled)) : bool(settled), [list, ...others]);
}

const isTrue = (item: Value): boolean => item.kind !== 'null' && asBool(item);

export const LISTS: Family = {
  list: (terms) => sequenceOf(terms, 'list'),
  concat: (lists) => listed(lists, () => lazySequence(lists.flatMap(itemsOf))),
  flatten: structural(flatten),
  reverse: structural((list) => listed([list], () => lazySequence(itemsOf(list).reverse()))),
  coalesce: (terms, site) =>
    first(
      unified(terms.map((term) => () => term)).map((term) => term()),
      ({ head }) => isBlank(head),
      site,
    ),
  coalescelist: (lists, site) => first(lists, (list) => list.steps().length === 0, site),

  length: structural((term) => {
    const { head } = term;
    if (head.kind === 'string') return compute([term], () => number(graphemes(head.value).length));
    // Unknown elements of a set may turn out to be equal.
    const vague =
      head.kind === 'sequence' && head.type === 'set' && term.steps().length > 1 && factsOf(term.value).unknown;
    if (vague || isOpen(term)) return compute([vague ? term : term.outline()], unsupported);
    const size = head.kind === 'sequence' || head.kind === 'object' ? term.steps().length : invalid();
    return guarded(new Computed(number(size), [term.outline()]), head.sensitive ? [term.outline()] : []);
  }),

  element: structural((list, position) => {
    if (isOpaque(position) || isOpen(list)) return undecided([list.anyItem()], [position, list.outline()]);
    const size = (list.head.kind === 'sequence' && list.steps().length) || invalid();
    const wanted = asInteger(position.head);
    // The size matters only to a position that wraps around.
    return guarded(
      partOf(list, ((wanted % size) + size) % size),
      wanted >= 0 && wanted < size ? [position] : [position, list.outline()],
    );
  }),

  one: structural((list) => {
    // Any item is the first, which keeps the way to a member of a block that plan text hides.
    const first = list.head.kind === 'unrecorded' ? list.at(0) : undefined;
    if (first) return guarded(first, [list.outline()]);
    if (isOpen(list)) return undecided([list.anyItem()], [list.outline()]);
    const [only, second] = itemsOf(list);
    return second ? invalid() : guarded(only?.() ?? constant(NULL), [list.outline()]);
  }),

  slice: structural((list, from, to) =>
    listed([list, from, to], () => {
      const [items, start, end] = [itemsOf(list), asInteger(from.head), asInteger(to.head)];
      return start < 0 || start > end || end > items.length ? invalid() : lazySequence(items.slice(start, end));
    }),
  ),

  chunklist: structural((list, size) =>
    listed([list, size], () => {
      const items = unified(itemsOf(list));
      const length = asInteger(size.head) < 0 ? invalid() : asInteger(size.head) || items.length;
      const chunk = (_: unknown, i: number) => lazySequence(items.slice(i * length, (i + 1) * length), 'list');
      return sequenceOf(Array.from({ length: Math.ceil(items.length / length) }, chunk), 'list');
    }),
  ),

  compact: structural((list) =>
    chosenBy([list], () =>
      sequenceOf(
        texts(list).filter(({ head }) => !isBlank(head)),
        'list',
      ),
    ),
  ),

  sort: structural((list) =>
    chosenBy([list], () =>
      sequenceOf(
        texts(list).sort((a, b) => compareText(asText(a.head), asText(b.head))),
        'list',
      ),
    ),
  ),

  distinct: structural((list) =>
    chosenBy([list], () =>
      sequenceOf(
        uniqueBy(forced(list), ({ value }) => fingerprint(value)),
        'list',
      ),
    ),
  ),

  matchkeys: structural((values, keys, wanted) => {
    const matching = () => {
      const [items, names, set] = [
        itemsOf(values),
        asItems(keys.value),
        new Set(asItems(wanted.value).map(fingerprint)),
      ];
      if (items.length !== names.length) invalid();
      return lazySequence(
        items.filter((_, i) => set.has(fingerprint(names[i] ?? NULL))),
        'list',
      );
    };
    return chosenBy([keys, wanted], () => listed([values], matching), [values]);
  }),

  contains: structural((list, wanted) => {
    const print = memoize(() => fingerprint(wanted.value));
    return search(list, [wanted], (item) => fingerprint(item) === print(), true);
  }),
  index: computing((list, value) => {
    const position = asItems(list).map(fingerprint).indexOf(fingerprint(value));
    return position < 0 ? invalid() : number(position);
  }),
  alltrue: structural((list) => search(list, [], (item) => !isTrue(item), false)),
  anytrue: structural((list) => search(list, [], isTrue, true)),
};
