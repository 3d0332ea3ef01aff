import { memoize } from '../../model/collections.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Step } from '../../model/path.ts';
import { object, sequence, UNRECORDED, type Sequence, type Value } from '../../model/value.ts';
import { factsOf, isIncomplete } from './facts.ts';
import { Computed, Either, isConstant, NOT_RECORDED } from './leaves.ts';
import { Term, type Links } from './term.ts';

export type Lazy = () => Term;

/** A whole module's outputs may well hold more than one expression produces. */
export const LARGEST_VALUE = 10 * LIMITS.elements;

/** Evaluates at most once. What depends on itself, or on a chain too long for the stack, is unrecorded. */
export function lazy(evaluate: Lazy): Lazy {
  let result: Term | undefined;
  return () => {
    if (result) return result;
    result = NOT_RECORDED;
    try {
      result = evaluate();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
    return result;
  };
}

interface Extras {
  /** What decided which members there are. Each member brings its own share of them as guards. */
  guards?: readonly Term[];
  /** An unrecorded object that may hold further members. */
  rest?: Term;
}

interface Parts {
  keys(): Iterable<Step>;
  get(step: Step): Lazy | undefined;
}

/** A sequence or an object whose parts each have their own provenance. */
class Collection extends Term {
  private whole?: Value;
  private failed?: boolean;

  constructor(
    readonly head: Value,
    private readonly parts: Parts,
    private readonly extras: Extras = {},
  ) {
    super();
  }

  get value(): Value {
    if (this.whole) return this.whole;
    // What a collection that contains itself finds inside.
    this.whole = UNRECORDED;
    const entries: [string, Value][] = [];
    let size = 0;
    for (const step of this.parts.keys()) {
      const value = valueOf(partOf(this, step));
      if ((size += factsOf(value).size) > LARGEST_VALUE) return this.whole;
      entries.push([String(step), value]);
    }
    const { head, extras } = this;
    const items = entries.map(([, value]) => value);
    return (this.whole =
      head.kind === 'sequence' ? sequence(items, head.type) : object(entries, extras.rest && UNRECORDED));
  }

  private all(): Term[] {
    return this.steps().map((step) => partOf(this, step));
  }

  at(step: Step): Term | undefined {
    return this.parts.get(this.head.kind === 'object' ? String(step) : step)?.() ?? this.extras.rest?.at(step);
  }

  anyItem(): Term {
    const { rest } = this.extras;
    return new Either(UNRECORDED, rest ? [...this.all(), rest.anyItem()] : this.all());
  }

  links(): Links {
    const { rest, guards } = this.extras;
    return { parts: rest ? [...this.all(), rest] : this.all(), guards };
  }

  override steps(): readonly Step[] {
    return [...this.parts.keys()];
  }

  override outline(): Term {
    const { rest, guards = [] } = this.extras;
    return new Computed(this.head, rest ? [...guards, rest] : guards);
  }

  override fails(): boolean {
    return (this.failed ??= this.all().some((part) => part.fails()));
  }
}

function valueOf(term: Term): Value {
  try {
    return term.value;
  } catch (error) {
    if (error instanceof RangeError) return UNRECORDED;
    throw error;
  }
}

export const lazySequence = (items: readonly Lazy[], type?: Sequence['type']): Term =>
  new Collection(sequence([], type), new Map(items.map((item, i) => [i, lazy(item)])));

export const sequenceOf = (items: readonly Term[], type?: Sequence['type']): Term =>
  new Collection(sequence([], type), new Map(items.map((item, i) => [i, () => item])));

export function lazyObject(members: Iterable<readonly [string, Lazy]>, extras?: Extras): Term {
  const parts = new Map<Step, Lazy>();
  for (const [key, member] of members) parts.set(key, lazy(member));
  return objectOf(parts, extras);
}

/** An object with a member for each of some named items, which costs nothing for those that are not read. */
export function objectOver<Item>(items: ReadonlyMap<Step, Item>, member: (item: Item) => Term, extras?: Extras): Term {
  const get = memoize((step: Step) => (items.has(step) ? lazy(() => member(items.get(step) as Item)) : undefined));
  return objectOf({ keys: () => items.keys(), get }, extras);
}

function objectOf(parts: Parts, { guards = [], rest }: Extras = {}): Term {
  return new Collection(object([], rest && UNRECORDED), parts, {
    guards: guards.filter((guard) => !isConstant(guard)),
    rest,
  });
}

/** Whether nothing can be said of a term's kind or contents. */
export const isOpaque = ({ head }: Term): boolean => head.kind === 'unknown' || head.kind === 'unrecorded';

/** Whether a term's elements cannot be listed. */
export const isOpen = (term: Term): boolean => isOpaque(term) || isIncomplete(term.head);

/** The order of Go's strings, which Terraform iterates in. */
export function compareText(first: string, second: string): number {
  let i = 0;
  while (i < first.length && first[i] === second[i]) i++;
  return (first.codePointAt(i) ?? -1) - (second.codePointAt(i) ?? -1);
}

export const partOf = (term: Term, step: Step): Term => term.at(step) ?? NOT_RECORDED;

/** A collection's elements in Terraform's order, not yet evaluated. */
export function elementsOf(term: Term): [Step, Lazy][] {
  const steps = term.head.kind === 'object' ? term.steps().map(String).sort(compareText) : term.steps();
  return steps.map((step) => [step, () => partOf(term, step)]);
}
