import { expect, test } from 'vitest';
import { unflatten } from '../../../shared/formats/flatmap.ts';
import { child, formatValue, string } from '../../../shared/model/value.ts';

const UUID = '74D93920-ED26-11E3-AC10-0800200C9A66';
const read = (flat: Record<string, string>, partial = false) =>
  unflatten(
    Object.entries(flat).map(([key, text]) => [key, string(text)]),
    { partial },
  );

test.each([
  ['a list, in order', { 'l.#': '2', 'l.1': 'b', 'l.0': 'a' }, '{ l = ["a", "b"] }'],
  ['a stale count', { 'l.#': '5', 'l.0': 'a' }, '{ l = ["a"] }'],
  ['dotted keys', { 'tags.%': '1', 'tags.k8s.io/role': 'x' }, '{ tags = { "k8s.io/role" = "x" } }'],
  ['numbered keys', { 'm.%': '1', 'm.0': 'x' }, '{ m = { "0" = "x" } }'],
  ['a map of version 1', { 'tags.#': '1', 'tags.Name': 'x' }, '{ tags = { Name = "x" } }'],
  ['a map of lists', { 'm.%': '1', 'm.a.b.#': '1', 'm.a.b.0': 'x' }, '{ m = { "a.b" = ["x"] } }'],
  ['blocks', { 'b.#': '1', 'b.0.n': 'x', 'b.0.l.#': '0' }, '{ b = [{ n = "x", l = [] }] }'],
  ['unknowns', { a: `x-${UUID}`, 'l.#': UUID }, '{ a = (known after apply), l = (known after apply) }'],
])('%s', (_, flat, printed) => {
  expect(formatValue(read(flat))).toBe(printed);
});

test.each([
  ['a gap in a list', { 'l.#': '3', 'l.1': 'b' }, '{ l = [(unchanged), "b", (unchanged)], … }'],
  ['a part of a set', { 's.#': '2', 's.1924028850': 'a' }, '{ s = ["a", …], … }'],
  ['a whole set', { 's.#': '1', 's.~1924028850.n': 'a' }, '{ s = [{ n = "a", … }], … }'],
  ['a map without its count', { 'tags.a.b': 'x' }, '{ tags = { "a.b" = "x", … }, … }'],
])('in a diff, %s', (_, flat, printed) => {
  expect(formatValue(read(flat, true))).toBe(printed);
});

test('hashes reveal a set', () => {
  expect(child(read({ 's.#': '1', 's.1924028850': 'eu-west-1b' }), 's')).toMatchObject({ type: 'set' });
});
