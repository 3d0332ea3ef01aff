import type { Step } from '../../model/path.ts';
import type { Hop } from '../../model/ref.ts';
import type { Value } from '../../model/value.ts';
import type { Impurity } from '../evaluator.ts';
import { isConstant } from './leaves.ts';
import { Term, type Links, type Refinement } from './term.ts';

interface Note extends Pick<Links, 'hop' | 'guards' | 'impurity' | 'mark'> {
  sensitive?: boolean;
}

function marked(value: Value, sensitive?: boolean): Value {
  if (sensitive === undefined || sensitive === (value.sensitive ?? false)) return value;
  const copy = { ...value, sensitive };
  if (!sensitive) Reflect.deleteProperty(copy, 'sensitive');
  return copy;
}

/** A term with a note that holds for everything inside it. */
class Annotated extends Term {
  readonly head: Value;
  /** The term below all notes, so that a long chain of locals needs no deep recursion. */
  private readonly core: Term;

  constructor(
    private readonly inner: Term,
    private readonly note: Note,
  ) {
    super();
    this.head = marked(inner.head, note.sensitive);
    this.core = inner instanceof Annotated ? inner.core : inner;
  }

  get value(): Value {
    return marked(this.core.value, this.head.sensitive ?? false);
  }

  at(step: Step): Term | undefined {
    const part = this.inner.at(step);
    return part && annotated(part, this.note);
  }

  anyItem(): Term {
    return annotated(this.inner.anyItem(), this.note);
  }

  links(): Links {
    return { parts: [this.inner], ...this.note };
  }

  override steps(): readonly Step[] {
    return this.core.steps();
  }

  override outline(): Term {
    return annotated(this.inner.outline(), this.note);
  }

  override refinement(): Refinement | undefined {
    return this.core.refinement();
  }

  /** An error inside a named value would have stopped Terraform, so it is our lack, and not one for `try` to catch. */
  override fails(): boolean {
    return !this.note.hop && this.inner.fails();
  }
}

const annotated = (term: Term, note: Note): Term => (note.hop && isConstant(term) ? term : new Annotated(term, note));

export const passed = (term: Term, hop: Hop): Term => annotated(term, { hop });
export const withMark = (term: Term, sensitive: boolean, mark?: Hop): Term => annotated(term, { sensitive, mark });
export const impure = (term: Term, impurity: Impurity): Term => annotated(term, { impurity });

/** A term that others selected. Their sensitive marks pass to it. */
export function guarded(term: Term, selectors: readonly Term[]): Term {
  const guards = selectors.filter((guard) => !isConstant(guard));
  const sensitive = selectors.some(({ head }) => head.sensitive) || undefined;
  return guards.length > 0 || sensitive ? annotated(term, { guards, sensitive }) : term;
}
