// Since 1.6 an unknown value can be partly known, which is enough to decide some comparisons in a plan.
import type { Step } from '../../model/path.ts';
import { bool, isPrimitive, number, type Value } from '../../model/value.ts';
import type { Operator } from '../syntax/tree.ts';
import { guarded } from './annotated.ts';
import { isOpaque, isOpen } from './collection.ts';
import { factsOf } from './facts.ts';
import { Computed } from './leaves.ts';
import type { Setting } from './scope.ts';
import { Term, type Links, type Refinement } from './term.ts';

class Refined extends Term {
  readonly head: Value;
  readonly value: Value;

  constructor(
    private readonly inner: Term,
    private readonly known: Refinement,
  ) {
    super();
    this.head = this.value = inner.head;
  }

  at(step: Step): Term | undefined {
    return this.inner.at(step);
  }

  anyItem(): Term {
    return this.inner.anyItem();
  }

  links(): Links {
    return { parts: [this.inner] };
  }

  override refinement(): Refinement {
    return this.known;
  }
}

/** Adds what is known of a result, if it is unknown. That it is refined at all says that it is not null. */
export const refined = (term: Term, { refines }: Setting, known: Refinement = {}): Term =>
  refines && term.head.kind === 'unknown' ? new Refined(term, { ...known, ...term.refinement() }) : term;

/** A known result that unknown terms gave. */
export const settled = (value: Value, terms: Term[]): Term =>
  guarded(
    new Computed(value, terms),
    terms.filter(({ head }) => head.sensitive),
  );

/** What a string that is joined from these starts with. */
export function prefixOf(parts: Term[]): string {
  const end = parts.findIndex(({ head }) => !isPrimitive(head));
  const known = parts.slice(0, end).map(({ head }) => (isPrimitive(head) ? head.value : ''));
  return known.join('');
}

/** The least and the most that a number, or the size of a collection, can be. */
export function rangeOf(term: Term): Refinement['range'] {
  const { head } = term;
  if (head.kind === 'number') return [Number(head.value), Number(head.value)];
  if (isOpen(term)) return term.refinement()?.range;
  if (head.kind !== 'sequence' && head.kind !== 'object') return undefined;
  const size = term.steps().length;
  // Unknown elements of a set may turn out to be equal.
  return head.kind === 'sequence' && head.type === 'set' && factsOf(term.value).unknown ? [1, size] : [size, size];
}

/** An unknown number in a range, which is known if the range holds no other. */
export const within = (term: Term, range: Refinement['range'], setting: Setting): Term =>
  setting.refines && term.head.kind === 'unknown' && range && range[0] === range[1]
    ? settled(number(range[0]), [term])
    : refined(term, setting, { range });

/** The result of a conditional whose condition is unknown has what both branches have. */
export function eitherOf(result: Term, first: Term, second: Term, setting: Setting): Term {
  const isNotNull = (term: Term) => (isOpaque(term) ? term.refinement() : term.head.kind !== 'null');
  if (!isNotNull(first) || !isNotNull(second)) return result;
  const [a, b] = [rangeOf(first), rangeOf(second)];
  const range: Refinement['range'] = a && b && [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
  return first.head.kind === 'number' ? within(result, range, setting) : refined(result, setting, { range });
}

function mayEqual(known: Refinement, value: Value): boolean {
  if (value.kind === 'string') return value.value.startsWith(known.prefix ?? '');
  const [least, most] = known.range ?? [-Infinity, Infinity];
  return value.kind === 'number' ? least <= Number(value.value) && Number(value.value) <= most : value.kind !== 'null';
}

function isLess(left: Term, right: Term): boolean | undefined {
  const [a, b] = [rangeOf(left), rangeOf(right)];
  return a && b && (a[1] < b[0] ? true : a[0] >= b[1] ? false : undefined);
}

const not = (truth?: boolean) => (truth === undefined ? undefined : !truth);

/** The answer to a comparison with an unknown value, where what is known of it is enough. */
export function compareRefined(operator: Operator, left: Term, right: Term): Term | undefined {
  const known = left.refinement() ?? right.refinement();
  if (!known) return undefined;
  const equal = mayEqual(known, (left.refinement() ? right : left).head) ? undefined : false;
  const answers: Partial<Record<Operator, boolean>> = {
    '==': equal,
    '!=': not(equal),
    '<': isLess(left, right),
    '>': isLess(right, left),
    '<=': not(isLess(right, left)),
    '>=': not(isLess(left, right)),
  };
  const answer = answers[operator];
  return answer === undefined ? undefined : settled(bool(answer), [left, right]);
}
