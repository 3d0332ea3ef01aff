import type { Path, Step } from '../../model/path.ts';
import type { Hop } from '../../model/ref.ts';
import type { Value } from '../../model/value.ts';
import { Term, type Links, type Refinement } from './term.ts';

/** A named value that knows which part of it is selected, even where it is a constant. */
export class Named extends Term {
  readonly head: Value;

  constructor(
    private readonly inner: Term,
    private readonly hop: Hop,
    private readonly path: Path = [],
    /** For an outline, the collection itself. */
    private readonly whole = inner,
  ) {
    super();
    this.head = inner.head;
  }

  get value(): Value {
    return this.inner.value;
  }

  at(step: Step): Term | undefined {
    const part = this.inner.at(step);
    return part && new Named(part, this.hop, [...this.path, step]);
  }

  anyItem(): Term {
    return new Named(this.inner.anyItem(), this.hop, this.path, this.whole);
  }

  links(): Links {
    return { parts: [this.inner], hop: this.hop, part: { path: this.path, value: () => this.whole.value } };
  }

  override steps(): readonly Step[] {
    return this.inner.steps();
  }

  override outline(): Term {
    return new Named(this.inner.outline(), this.hop, this.path, this.whole);
  }

  override refinement(): Refinement | undefined {
    return this.inner.refinement();
  }
}
