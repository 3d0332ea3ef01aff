import { markSensitive, UNKNOWN, UNRECORDED, type Value } from '../../model/value.ts';
import { guarded } from './annotated.ts';
import { isOpaque, isOpen, LARGEST_VALUE } from './collection.ts';
import { factsOf } from './facts.ts';
import { Computed, Either, failure, isConstant } from './leaves.ts';
import type { Term } from './term.ts';

/** Terraform would report an error. */
class Invalid extends Error {}

/** Terraform has an answer that we cannot give, or that is past our limits. */
class Unsupported extends Error {}

/** Made once: a loop may throw in every turn, and recording a stack costs more than all else in it. */
const [INVALID, UNSUPPORTED] = [new Invalid(), new Unsupported()];

export function invalid(): never {
  throw INVALID;
}

export function unsupported(): never {
  throw UNSUPPORTED;
}

/** Turns the two exceptions above into results. A `RangeError` is a string or a stack that grew too large. */
export function attempt(inputs: readonly Term[], run: () => Term): Term {
  try {
    return run();
  } catch (error) {
    if (error instanceof Invalid) return failure(inputs);
    if (error instanceof Unsupported || error instanceof RangeError) return new Computed(UNRECORDED, inputs);
    throw error;
  }
}

/** A leaf that depends on all of its inputs. `run` sees only values that are wholly known. */
export function compute(inputs: readonly Term[], run: (values: Value[]) => Value): Term {
  const values = inputs.map(({ value }) => value);
  const facts = values.map(factsOf);
  if (inputs.some((input, i) => facts[i]?.unrecorded && input.fails())) return failure(inputs);
  const result = (value: Value) =>
    new Computed(
      facts.some(({ sensitive }) => sensitive) ? markSensitive(value) : value,
      value.kind === 'unknown' ? inputs : inputs.filter((input) => !isConstant(input)),
    );
  if (facts.some(({ unknown }) => unknown)) return result(UNKNOWN);
  if (facts.some(({ unrecorded }) => unrecorded)) return result(UNRECORDED);
  return attempt(inputs, () => {
    const value = run(values);
    return result(factsOf(value).size > LARGEST_VALUE / 2 ? UNRECORDED : value);
  });
}

/** What stands for a result that `blockers` keep us from working out: unknown if one of them is, else unrecorded. */
const blockedBy = (blockers: readonly Term[]): Value =>
  blockers.some(({ head }) => head.kind === 'unknown') ? UNKNOWN : UNRECORDED;

const failedAmong = (terms: readonly Term[]): boolean => terms.some((term) => isOpaque(term) && term.fails());

/** Something made of `parts`, in a way that `blockers` hide. `all` are those and others that would. */
export function obscured(parts: readonly Term[], blockers: readonly Term[], all = blockers): Term {
  return guarded(new Computed(blockedBy(blockers), parts, failedAmong(blockers), all.filter(isOpen)), all);
}

/** One of `candidates`, where `selectors` hide which. */
export function undecided(candidates: readonly Term[], selectors: readonly Term[]): Term {
  if (failedAmong(selectors)) return failure(selectors);
  const allUnknown = candidates.length > 0 && candidates.every(({ head }) => head.kind === 'unknown');
  const value = allUnknown ? UNKNOWN : blockedBy(selectors);
  const sensitive = candidates.some(({ head }) => head.sensitive);
  return guarded(new Either(sensitive ? markSensitive(value) : value, candidates, selectors.filter(isOpen)), selectors);
}
