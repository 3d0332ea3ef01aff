import { parsePath } from '../model/path.ts';
import { isPrimitive, leaves, type Value } from '../model/value.ts';
import { PLACEHOLDER } from '../redact/placeholder.ts';
import { aroundAccounts } from '../redact/secrets/patterns.ts';
import { escapeRegExp } from '../redact/secrets/secrets.ts';
import { isEmpty, textOf, valuesAt } from './attributes.ts';
import type { Condition } from './choices.ts';

/** What was typed, where a placeholder may stand for any account id in it. */
function patternOf(typed: string): string {
  const pieces = aroundAccounts(typed).map(escapeRegExp);
  return pieces.length > 1 ? `(?:${escapeRegExp(typed)}|${pieces.join(PLACEHOLDER)})` : escapeRegExp(typed);
}

const numberIn = (text: string) => (text.trim() ? Number(text) : NaN);

/** A collection passes a test if anything in it does, and its negation if nothing does. */
export function matcherOf({ attribute, test, value: typed }: Condition): (value: Value) => boolean {
  const path = parsePath(attribute);
  const [whole, part] = [new RegExp(`^${patternOf(typed)}$`), new RegExp(patternOf(typed), 'i')];
  const some = (holds: (text: string) => boolean) => (value: Value) =>
    valuesAt(value, path).some((found) => leaves(found).some(([, leaf]) => isPrimitive(leaf) && holds(textOf(leaf))));
  const [is, contains] = [some((text) => whole.test(text)), some((text) => part.test(text))];
  const isSet = (value: Value) => valuesAt(value, path).some((found) => !isEmpty(found));
  const tests: Record<Condition['test'], (value: Value) => boolean> = {
    is,
    'is not': (value) => isSet(value) && !is(value),
    contains,
    'does not contain': (value) => isSet(value) && !contains(value),
    'is more than': some((text) => numberIn(text) > numberIn(typed)),
    'is less than': some((text) => numberIn(text) < numberIn(typed)),
    'is set': isSet,
    'is not set': (value) => !isSet(value),
  };
  return tests[test];
}
