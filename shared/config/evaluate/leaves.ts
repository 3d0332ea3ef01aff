import { memoize } from '../../model/collections.ts';
import type { Step } from '../../model/path.ts';
import { child, markSensitive, UNKNOWN, UNRECORDED, type Value } from '../../model/value.ts';
import { Term, type Attribute, type Links, type Refinement } from './term.ts';

/** What can be said of an unspecified part of a value. */
export function blurred(value: Value): Value {
  const part = value.kind === 'unknown' ? UNKNOWN : UNRECORDED;
  return value.sensitive ? markSensitive(part) : part;
}

/** A value that is there whole. Each of its parts comes from all of its inputs. */
export class Computed extends Term {
  readonly head: Value;

  constructor(
    readonly value: Value,
    readonly inputs: readonly Term[] = [],
    private readonly failed = false,
    private readonly blockers?: readonly Term[],
  ) {
    super();
    this.head = value;
  }

  at(step: Step): Term | undefined {
    const part = child(this.value, step);
    return part && new Computed(part, this.inputs, this.failed, this.blockers);
  }

  anyItem(): Term {
    return new Computed(blurred(this.value), this.inputs, this.failed, this.blockers);
  }

  links(): Links {
    return { parts: this.inputs, blockers: this.blockers };
  }

  override fails(): boolean {
    return this.failed;
  }
}

export const constant = (value: Value): Term => new Computed(value);
export const NOT_RECORDED = constant(UNRECORDED);

/** Whether a term has nothing to tell but its value. */
export const isConstant = (term: Term): boolean =>
  term instanceof Computed && term.inputs.length === 0 && !term.fails();

export const failure = (inputs: readonly Term[]): Term => new Computed(UNRECORDED, inputs, true);

/** A recorded attribute of an instance. */
export class Recorded extends Term {
  readonly head: Value;

  constructor(
    readonly value: Value,
    private readonly attribute: Attribute,
    /** The attribute that is never null, even while it is unknown. */
    private readonly notNull?: string,
  ) {
    super();
    this.head = value;
  }

  at(step: Step): Term | undefined {
    const { path } = this.attribute;
    // Plan text leaves out the null attributes of a resource and of its blocks.
    const omitted = this.value.kind === 'object' && typeof path.at(-1) !== 'string' ? blurred(this.value) : undefined;
    const part = child(this.value, step) ?? omitted;
    return part && new Recorded(part, { ...this.attribute, path: [...path, step] }, this.notNull);
  }

  anyItem(): Term {
    return new Computed(blurred(this.value), [this]);
  }

  links(): Links {
    return { attribute: this.attribute };
  }

  override refinement(): Refinement | undefined {
    return this.head.kind === 'unknown' && this.notNull && this.attribute.path[0] === this.notNull ? {} : undefined;
  }
}

/** One of several terms, where it is unknown or unrecorded which. */
export class Either extends Term {
  readonly head: Value;

  constructor(
    readonly value: Value,
    private readonly candidates: readonly Term[],
    private readonly selectors: readonly Term[] = [],
  ) {
    super();
    this.head = value;
  }

  /** Remembered, since candidates may share candidates of their own. */
  private readonly narrowed = memoize((step?: Step): Term => {
    const pick = (term: Term) => (step === undefined ? term.anyItem() : (term.at(step) ?? term.outline()));
    return new Either(this.value, this.candidates.map(pick), this.selectors);
  });

  at(step: Step): Term {
    return this.narrowed(step);
  }

  anyItem(): Term {
    return this.narrowed(undefined);
  }

  links(): Links {
    const hidden = this.candidates.filter(({ head }) => head.kind === 'unknown' || head.kind === this.head.kind);
    return { parts: this.candidates, blockers: [...this.selectors, ...hidden] };
  }
}
