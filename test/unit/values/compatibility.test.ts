import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare } from '../../../shared/values/compare.ts';
import { violations } from '../../../shared/values/compatibility.ts';
import { differences } from '../../../shared/values/differences.ts';
import { fromJson } from '../../../shared/model/json.ts';
import { formatPath } from '../../../shared/model/path.ts';
import { formatValue, NULL, object, sequence, string, UNCHANGED, UNKNOWN } from '../../../shared/model/value.ts';
import { CASES } from '../../support/cases.ts';
import { investigationOf } from '../../support/diagnose.ts';

const set = (...items) =>
  sequence(
    items.map((item) => (item?.kind ? item : fromJson(item))),
    'set',
  );
const flagged = (planned, found) =>
  violations(planned, found).map(({ path, problem }) => `${formatPath(path)} ${problem}`.trim());

test.each([
  ['anything for an unknown', UNKNOWN, fromJson({ a: 1 }), []],
  ['an unknown for a known', string('a'), UNKNOWN, ['became-unknown']],
  ['an unknown for what a plan hid', UNCHANGED, UNKNOWN, ['became-unknown']],
  ['empty for null', NULL, string(''), ['changed']],
  ['a new and a lost key', fromJson({ a: 1 }), fromJson({ b: 1 }), ['a vanished', 'b appeared']],
  ['a reordered list', fromJson(['a', 'b']), fromJson(['b', 'a']), ['[0] changed', '[1] changed']],
  ['a reordered set', set('a', 'b'), set('b', 'a'), []],
  ['a set whose unknowns turn out equal', set('a', UNKNOWN), set('a'), []],
  ['a set that grows', set(UNKNOWN), set('a', 'b'), ['length']],
  ['an empty set for a placeholder', set(object([['id', UNKNOWN]])), set(), ['unmatched']],
  ['a sequence of unsaid type whose unknown moves', sequence([string('b'), UNKNOWN]), fromJson(['a', 'b']), []],
])('%s', (_, planned, found, expected) => {
  expect(flagged(planned, found)).toEqual(expected);
});

test('a value keeps its own promise, and differs from itself in nothing', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3 }), (json) => {
      const [first, second] = [fromJson(json), fromJson(json)];
      expect([violations(first, second), differences(first, second), compare(first, second)]).toEqual([[], [], 'same']);
    }),
    { seed: 7 },
  );
});

test("a set's elements are paired to say which member differs, also inside JSON", () => {
  const rule = (port, policy) => ({ name: 'web', port, policy: JSON.stringify(policy) });
  const found = differences(
    set({ name: 'ssh', port: 22 }, rule(80, { allow: ['a'] })),
    set(rule(80, { allow: ['b'] }), { name: 'ssh', port: 22 }),
    'json',
  );
  expect(found.map(({ path, before, after }) => [formatPath(path), formatValue(before), formatValue(after)])).toEqual([
    ['[1].policy.allow[0]', '"a"', '"b"'],
  ]);
});

describe('flags the attributes that Terraform flagged', () => {
  const hasBothSides = ({ name, findings }) =>
    findings.some(({ kind }) => kind === 'inconsistent-result') ||
    /ledger|static|acme-010|api-group|storefront/.test(name);
  test.each(CASES.filter(hasBothSides).filter(({ name }) => name !== 'backup-role-permissions'))(
    '$name',
    async ({ workdir }) => {
      const { run } = (await investigationOf(workdir)).scene;
      const reported = [...run.diagnostics, ...run.applies.flatMap(({ tolerated }) => tolerated ?? [])]
        .flatMap(({ breaches }) => breaches)
        .filter(({ check }) => check === 'result');
      expect(reported.length).toBeGreaterThan(0);
      for (const { resource, path, problem } of reported) {
        const instance = run.instances.get(resource);
        const ours = violations(instance.at('planned').value, instance.at('actual').value).map((found) =>
          formatPath(found.path),
        );
        // Terraform compares with the second plan, which knows what the first did not; and it knows which sequences are sets.
        if (instance.at('planned').value.members[path[0]].kind === 'unknown') continue;
        if (problem === 'changed') expect(ours).toContain(formatPath(path));
        else expect(ours.some((found) => found.startsWith(String(path[0])))).toBe(true);
      }
      for (const resource of new Set(reported.map((breach) => breach.resource))) {
        const instance = run.instances.get(resource);
        const theirs = reported.filter((breach) => breach.resource === resource).map(({ path }) => path[0]);
        expect(theirs).toEqual(
          expect.arrayContaining(
            violations(instance.at('planned').value, instance.at('actual').value).map(({ path }) => path[0]),
          ),
        );
      }
    },
  );
});
