import Big from 'big.js';
import { bool, children, isPrimitive, number, type Value } from '../../model/value.ts';
import type { Operator } from '../syntax/tree.ts';
import { guarded } from './annotated.ts';
import { calculate } from './arithmetic.ts';
import { isOpaque } from './collection.ts';
import { compute } from './compute.ts';
import { factsOf } from './facts.ts';
import { Computed } from './leaves.ts';
import { asBool, asDecimal, asText, fingerprint, truthOf } from './primitives.ts';
import { compareRefined, refined } from './refinements.ts';
import type { Setting } from './scope.ts';
import type { Term } from './term.ts';

export function operate(operator: Operator, left: Term, right: Term, setting: Setting): Term {
  const decided = decidedEarly(operator, left, right, setting) ?? decidedEarly(operator, right, left, setting);
  const computed = () =>
    compute([left, right], ([a = left.head, b = right.head]) => apply(operator, a, b, setting.legacy));
  return decided ?? compareRefined(operator, left, right) ?? refined(computed(), setting);
}

const isEmpty = (value: Value) =>
  (value.kind === 'sequence' || value.kind === 'object') && !factsOf(value).unrecorded && children(value).length === 0;
/** A collection that is known to have items, though not all of them are known. */
const holdsUnknown = (term: Term) => !isOpaque(term) && factsOf(term.value).unknown;

/** The answer where one operand's contents do not matter. */
function decidedEarly(operator: Operator, first: Term, second: Term, { shortCircuits }: Setting): Term | undefined {
  if ((operator === '==' || operator === '!=') && first.head.kind === 'null' && !isOpaque(second)) {
    const outline = second.outline();
    const equal = second.head.kind === 'null';
    return guarded(
      new Computed(bool(equal === (operator === '==')), [first, outline]),
      outline.head.sensitive ? [outline] : [],
    );
  }
  if ((operator === '==' || operator === '!=') && isEmpty(first.head) && holdsUnknown(second)) {
    const outline = second.outline();
    return guarded(
      new Computed(bool(operator === '!='), [first, outline]),
      factsOf(second.value).sensitive ? [second] : [],
    );
  }
  const settles = (operator === '&&' || operator === '||') && truthOf(first.head) === (operator === '||');
  if (!settles || !isOpaque(second)) return undefined;
  const blocks = second.head.kind === 'unknown' || second.fails();
  return shortCircuits || !blocks ? compute([first], () => bool(operator === '||')) : undefined;
}

function apply(operator: Operator, left: Value, right: Value, legacy: boolean): Value {
  const order = () => new Big(asDecimal(left)).cmp(asDecimal(right));
  switch (operator) {
    case '&&':
      return bool([left, right].map(asBool).every(Boolean));
    case '||':
      return bool([left, right].map(asBool).some(Boolean));
    case '==':
    case '!=':
      return bool(equal(left, right, legacy) === (operator === '=='));
    case '<':
      return bool(order() < 0);
    case '<=':
      return bool(order() <= 0);
    case '>':
      return bool(order() > 0);
    case '>=':
      return bool(order() >= 0);
    default: {
      const [a, b] = [asDecimal(left), asDecimal(right)];
      const result = calculate(operator, a, b);
      // 0.11 divides whole numbers without a remainder.
      return legacy && !(a + b).includes('.') ? number(result.value.replace(/\..*/, '')) : result;
    }
  }
}

/** 0.11 compares as text, so a variable's `true`, which it keeps as "1", does not equal `true`. */
const equal = (left: Value, right: Value, legacy: boolean): boolean =>
  legacy && isPrimitive(left) && isPrimitive(right)
    ? asText(left) === asText(right)
    : fingerprint(left) === fingerprint(right);
