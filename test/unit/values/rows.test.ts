import { describe, expect, test } from 'vitest';
import { diffLines, splitDifference } from '../../../shared/values/rows-text.ts';
import { rowOf, type Row } from '../../../shared/values/rows.ts';
import { fromJson } from '../../../shared/model/json.ts';
import {
  formatValue,
  NULL,
  object,
  sequence,
  string,
  UNCHANGED,
  UNKNOWN,
  UNRECORDED,
} from '../../../shared/model/value.ts';

const valueOf = (given) => (given?.kind ? given : fromJson(given));
const tree = (stages) => rowOf(Object.entries(stages).map(([stage, given]) => ({ stage, value: valueOf(given) })));
const spell = ({ label, cells }: Row) =>
  [label, ...cells.map(({ absent, value }) => (absent ? '-' : formatValue(value)))].join(' | ');
const set = (...items) => sequence(items.map(valueOf), 'set');

describe('rows', () => {
  test('put changed attributes first, and flag the one that broke the plan', () => {
    const { children } = tree({
      prior: { arn: 'a', name: 'n', size: 1 },
      planned: { arn: 'a', name: 'n', size: 2 },
      actual: { arn: 'b', name: 'n', size: 2 },
    });
    expect(children.map(({ label, changed, unplanned }) => [label, changed, unplanned])).toEqual([
      ['arn', true, true],
      ['size', true, false],
      ['name', false, false],
    ]);
  });

  test('an unknown is a change, and what it became is no surprise', () => {
    const [id] = tree({ prior: { id: 'a' }, planned: object([['id', UNKNOWN]]), actual: { id: 'b' } }).children;
    expect(id).toMatchObject({ changed: true, unplanned: false });
  });

  test('what the evidence does not say is no change, and hides none', () => {
    expect(tree({ prior: UNRECORDED, planned: { a: 1 } }).changed).toBe(false);
    const [a] = tree({ prior: { a: 1 }, planned: object([], UNCHANGED), actual: { a: 2 } }).children;
    expect(a).toMatchObject({ changed: true, unplanned: true });
  });

  test('null against empty is no change, but null against false is', () => {
    const { children } = tree({ prior: { tags: null, on: null }, planned: { tags: {}, on: false } });
    expect(children.map(({ label, changed }) => [label, changed])).toEqual([
      ['on', true],
      ['tags', false],
    ]);
  });

  test('an empty value deep inside is no change either, but an added empty element is', () => {
    expect(tree({ prior: { rule: [{ tags: null }] }, planned: { rule: [{ tags: {} }] } }).changed).toBe(false);
    expect(tree({ prior: ['a'], planned: ['a', ''] }).changed).toBe(true);
  });

  test('a created resource has its attributes absent before', () => {
    expect(tree({ prior: NULL, planned: { a: 1 } }).children.map(spell)).toEqual(['a | - | 1']);
  });

  test('set elements are paired through every stage, each cell keeping its own path', () => {
    const [ssh, web] = [
      { port: 22, from: 'office' },
      { port: 443, from: 'anywhere' },
    ];
    const moved = { ...ssh, from: 'vpn' };
    const row = tree({ prior: set(ssh, web), planned: set(web, moved), actual: set(moved, web) });
    const [changed, same] = row.children;
    expect([changed.changed, same.changed, row.remark]).toEqual([true, false, undefined]);
    expect(spell(changed.children[0])).toBe('from | "office" | "vpn" | "vpn"');
    expect(changed.children[0].cells.map(({ path }) => path)).toEqual([
      [0, 'from'],
      [1, 'from'],
      [0, 'from'],
    ]);
  });

  test('a change of order alone is said to be one, and an insertion is not', () => {
    const reordered = tree({ actual: ['a', 'b'], next: ['b', 'a'] });
    expect(reordered.remark).toBe('reordered');
    expect(reordered.children.map(({ label }) => label)).toEqual(['[0] → [1]', '[1] → [0]']);
    const grown = tree({ prior: ['a', 'b'], planned: ['new', 'a', 'b'] });
    expect(grown.remark).toBeUndefined();
    expect(grown.children.filter(({ changed }) => changed).map(spell)).toEqual(['[0] | - | "new"']);
  });

  test('JSON in a string is compared inside, under the path of the string', () => {
    const [policy] = tree({ prior: { policy: '{"a":1,"b":2}' }, planned: { policy: '{"b":3,"a":1}' } }).children;
    expect(policy.remark).toBe('json');
    expect(spell(policy.children[0])).toBe('b | 2 | 3');
    expect(policy.children[0].cells[1]).toMatchObject({ path: ['policy'], embedded: true });
    expect(tree({ actual: '{"a":1}', next: '{ "a": 1 }' }).remark).toBe('respelled');
  });

  test('a sensitive mark reaches the cells inside, and __proto__ is a key like any other', () => {
    const secrets = { ...object([['__proto__', string('x')]]), sensitive: true };
    const [row] = tree({ prior: secrets }).children;
    expect([row.label, row.cells[0].value]).toEqual(['__proto__', { kind: 'string', value: 'x', sensitive: true }]);
  });
});

test('multi-line strings are compared by line, with far lines left out', () => {
  const lines = diffLines(string('1\n2\n3\n4\nold\n'), string('1\n2\n3\n4\nnew\n'));
  expect(lines?.map(({ is, text }) => `${is} ${text}`)).toEqual([
    'gap ',
    'same 3',
    'same 4',
    'removed old',
    'added new',
  ]);
  expect(diffLines(string('old'), string('new'))).toBeUndefined();
});

test.each([
  ['stream/2026-01-17T10', 'stream/2026-01-18T10', ['stream/2026-01-', '17T10', '']],
  ['a-a', 'a-a-a', ['a-', 'a', '']],
  ['x:😀:y', 'x:😁:y', ['x:', '😀', ':y']],
])('%s differs from %s in whole words', (text, other, parts) => expect(splitDifference(text, other)).toEqual(parts));
