import { LIMITS } from '../../model/limits.ts';
import { bool, NULL, number, type Value } from '../../model/value.ts';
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
import { computing, structural, type Family } from './builtin.ts';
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

/** The first argument that is not `empty`. */
function first(terms: Term[], empty: (term: Term) => boolean): Term {
  const position = terms.findIndex((term) => isOpen(term) || !empty(term));
  const found = terms[position] ?? invalid();
  if (found.fails()) return failure(terms);
  const choice = isOpen(found) ? undecided(terms.slice(position), [found.outline()]) : found;
  return guarded(choice, outlinesOf(terms.slice(0, position)));
}

function flatten(list: Term): Term {
  const [items, lists]: [Term[], Term[]] = [[], []];
  const visit = (term: Term, depth: number): void => {
    if (items.length + lists.length > LIMITS.elements || depth > LIMITS.depth) unsupported();
    if (term.head.kind !== 'sequence' || isOpen(term)) return void items.push(term);
    lists.push(term.outline());
    for (const item of itemsOf(term)) visit(item(), depth + 1);
  };
  if (list.head.kind !== 'sequence' && !isOpaque(list)) invalid();
  visit(list, 0);
  // Without schemas we cannot tell an unknown string from an unknown list, and take it for one element.
  const hidden = items.filter(
    (item) => isOpen(item) && item.head.kind !== 'object' && (item === list || mayBeList(item)),
  );
  return hidden.length > 0 ? guarded(obscured(items, outlinesOf(hidden)), lists) : guarded(sequenceOf(items), lists);
}

const mayBeList = (term: Term): boolean => term.head.kind === 'sequence' || term.fails();

export const LISTS: Family = {
  list: (terms) => sequenceOf(terms, 'list'),
  concat: (lists) => listed(lists, () => lazySequence(lists.flatMap(itemsOf))),
  flatten: structural(flatten),
  reverse: structural((list) => listed([list], () => lazySequence(itemsOf(list).reverse()))),
  coalesce: (terms) =>
    first(
      unified(terms.map((term) => () => term)).map((term) => term()),
      ({ head }) => isBlank(head),
    ),
  coalescelist: (lists) => first(lists, (list) => list.steps().length === 0),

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
    chosenBy([list], () => {
      const seen = new Set<string>();
      return sequenceOf(
        forced(list).filter(({ value }) => seen.size < seen.add(fingerprint(value)).size),
        'list',
      );
    }),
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

  contains: computing((list, value) => bool(asItems(list).map(fingerprint).includes(fingerprint(value)))),
  index: computing((list, value) => {
    const position = asItems(list).map(fingerprint).indexOf(fingerprint(value));
    return position < 0 ? invalid() : number(position);
  }),
  alltrue: computing((list) => bool(asItems(list).every((item) => item.kind !== 'null' && asBool(item)))),
  anytrue: computing((list) => bool(asItems(list).some((item) => item.kind !== 'null' && asBool(item)))),
};
