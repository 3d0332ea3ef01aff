// At these sizes anything quadratic runs for minutes, far past the time that a test is given.
import { expect, test } from 'vitest';
import { compare } from '../../../shared/values/compare.ts';
import { violations } from '../../../shared/values/compatibility.ts';
import { withValuesAt } from '../../../shared/values/patch.ts';
import { fromJson } from '../../../shared/model/json.ts';
import { sequence, string, valueAt } from '../../../shared/model/value.ts';

const names = Array.from({ length: 20_000 }, (_, i) => `name${i}`);
const setOf = (items: string[]) => sequence(items.map(string), 'set');

test('a large set is the same in another order', () => {
  expect(compare(setOf(names), setOf(names.toReversed()))).toBe('same');
});

test('one changed element of a large set is found', () => {
  const found = violations(setOf(names), setOf(names.with(-1, 'other').toReversed()));
  expect(found).toEqual([{ path: [], problem: 'unmatched', planned: string('name19999') }]);
});

test('large sets with nothing in common differ', () => {
  expect(compare(setOf(names), setOf(names.map((name) => `other ${name}`)))).toBe('different');
});

test('every key of a large map can be replaced, __proto__ too', () => {
  const keys = [...names, '__proto__'];
  const mapOf = (text: string) => fromJson(Object.fromEntries(keys.map((key) => [key, text])));
  const parts = keys.map((key) => ({ path: [key], value: string('new') }));
  const replaced = withValuesAt(mapOf('old'), parts);
  expect(compare(replaced, mapOf('new'))).toBe('same');
  expect(valueAt(replaced, ['__proto__'])).toEqual(string('new'));
});
