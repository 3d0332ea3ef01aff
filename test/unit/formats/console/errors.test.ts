import { describe, expect, test } from 'vitest';
import { readAddress } from '../../../../shared/formats/console/addresses.ts';
import { readBreaches, readProblem } from '../../../../shared/formats/console/breaches.ts';
import { readMismatch } from '../../../../shared/formats/console/mismatch.ts';
import {
  bool,
  NULL,
  number,
  sequence,
  string,
  UNCHANGED,
  UNKNOWN,
  UNRECORDED,
} from '../../../../shared/model/value.ts';
import { breachesOf, diagnosticsOf, finalPlanError, pasted, PASTES } from './reading.ts';

const CHECKS = {
  'inconsistent-plan': ['replan', 'function'],
  'inconsistent-result': ['result'],
  'invalid-plan': ['plan'],
};

describe('pasted errors', () => {
  const errors = PASTES.filter(({ file }) => !file.startsWith('perpetual') && !pasted(file).includes('{"@level"'));

  test.each(errors)('$file', ({ file, findings }) => {
    const breaches = breachesOf(pasted(file));
    expect(new Set(breaches.map(({ resource }) => resource))).toEqual(
      new Set(findings.map(({ resource }) => resource)),
    );
    for (const { kind, resource, attribute } of findings) {
      const own = breaches.filter((breach) => breach.resource === resource);
      expect(CHECKS[kind]).toContain(own[0].check);
      if (attribute) expect(own.map(({ path }) => path[0])).toContain(attribute);
    }
  });

  test('an ordinary error keeps its resource and source', () => {
    expect(diagnosticsOf(pasted('ordinary-api-error.txt'))).toMatchObject([
      {
        resource: 'azurerm_role_assignment.puller',
        source: { file: 'access.tf', line: 9 },
        place: { line: 6 },
        breaches: [],
      },
    ]);
  });

  test('a string that may have been wrapped says so', () => {
    const [{ planned, found }] = breachesOf(
      finalPlanError('aws_x.y', '.a: was cty.StringVal("a\nb"), but now cty.StringVal("c")'),
    );
    expect([planned, found]).toEqual([{ ...string('a b'), rewrapped: true }, string('c')]);
  });

  test('a warning mixed in line by line is kept out of the values', () => {
    expect(breachesOf(pasted('stdout-stderr-interleaved.txt'))).toMatchObject([
      { planned: string('2026-01-05T08:00:00Z'), found: string('2026-03-09T12:45:10Z') },
    ]);
  });

  test('an address that may be cut short is not named', () => {
    const text = finalPlanError('aws_x.yard');
    expect(breachesOf(text.slice(0, text.indexOf('yard') + 2))).toMatchObject([{ resource: null, problem: 'other' }]);
    expect(breachesOf(text.slice(0, text.indexOf('include')))).toMatchObject([{ resource: 'aws_x.yard' }]);
  });
});

test.each([
  ['.a[0]["k: v"].b: was cty.True, but now null', ['a', 0, 'k: v', 'b'], 'changed', bool(true), NULL],
  ['.a: was cty.StringVal(", but now "), but now cty.False', ['a'], 'changed', string(', but now '), bool(false)],
  ['.a: was cty.True, but n', ['a'], 'changed', bool(true), undefined],
  ['.a[...].b: was known, but now unknown', ['a'], 'became-unknown', undefined, UNKNOWN],
  ['.tags: new element "k.1" has appeared', ['tags', 'k.1'], 'appeared', undefined, undefined],
  ['.list: element 0 has vanished', ['list', 0], 'vanished', undefined, undefined],
  ['root object was absent, but now present', [], 'appeared', NULL, undefined],
  [
    '.s: actual set element cty.True does not correlate with any element in plan',
    ['s'],
    'unmatched',
    undefined,
    bool(true),
  ],
  ['.s: block set length changed from 1 to 2', ['s'], 'length', number(1), number(2)],
  [
    '.a: final value cty.True does not conform to planning placeholder cty.DynamicVal',
    ['a'],
    'changed',
    UNKNOWN,
    bool(true),
  ],
  [
    '.a: planned value cty.True does not match config value cty.False nor prior value cty.False',
    ['a'],
    'contradicts-config',
    bool(true),
    bool(false),
  ],
  ['.b: planned for absense but config wants existence', ['b'], 'contradicts-config', NULL, undefined],
  ['.b: block count in plan (1) disagrees with count in config (2)', ['b'], 'contradicts-config', undefined, undefined],
  ['.a: something new', ['a'], 'other', undefined, undefined],
])('the problem %s', (text, path, problem, planned, found) => {
  const partial = text.endsWith(' n') || problem === 'other' || undefined;
  expect(readProblem(text)).toEqual({ path, problem, planned, found, partial });
});

test.each([
  [
    'When expanding the plan for aws_x.y to include new values learned so far during apply, the planned action changed from DeleteThenCreate to CreateThenDelete.',
    { check: 'replan', resource: 'aws_x.y', problem: 'replacement-order' },
  ],
  [
    'Provider "aws" has indicated "requires replacement" on aws_x.y[0] for a non-existent attribute path cty.Path{cty.GetAttrStep{Name:"a"}, cty.IndexStep{Key:cty.NumberIntVal(0)}}.',
    { check: 'plan', resource: 'aws_x.y[0]', path: ['a'], provider: { name: 'aws' } },
  ],
  ['Provider "aws" planned a non-null destroy value for aws_x.y.', { check: 'plan', resource: 'aws_x.y', path: [] }],
  [
    'Provider "aws" returned a value for the write-only attribute "aws_x.y.key_wo" during planning.',
    { check: 'plan', resource: 'aws_x.y', path: ['key_wo'] },
  ],
  [
    'After applying a Delete plan, the provider returned a non-null object for aws_x.y.',
    { check: 'result', resource: 'aws_x.y' },
  ],
  ['Provider "aws" produced a null value for data.aws_x.y.', { check: 'result', resource: 'data.aws_x.y' }],
  [
    'The provider for ephemeral.aws_x.y produced an inconsistent result: .a: was known, but now unknown.',
    { resource: 'ephemeral.aws_x.y', problem: 'became-unknown' },
  ],
  [
    'Call to function "file" failed: function returned an inconsistent result,\nwas: cty.StringVal("a"),\nnow: cty.StringVal("b").',
    { check: 'function', resource: null, call: 'file', planned: string('a'), found: string('b') },
  ],
])('the detail %s', (detail, breach) => {
  expect(readBreaches('', detail)).toMatchObject([breach]);
});

test.each([
  ['module.a.b.aws_x.y.0', 'module.a.module.b.aws_x.y[0]'],
  ['module.a.module.b.aws_x.y.10', 'module.a.module.b.aws_x.y[10]'],
  ['module.a.b.data.aws_x.y', 'module.a.module.b.data.aws_x.y'],
  ['aws_x.y.deposed', 'aws_x.y'],
  ['module.a["x.y"].aws_x.y["a b"]', 'module.a["x.y"].aws_x.y["a b"]'],
  ['module.a', undefined],
  ['data.aws_x', undefined],
  ['module.<redacted>.aws_x.y', undefined],
])('the address %s', (text, address) => {
  expect(readAddress(text)).toBe(address);
});

describe("diffs that didn't match", () => {
  const diff = (...keys: [key: string, old: string, planned: string, flag?: string][]) =>
    `*terraform.InstanceDiff{Attributes:map[string]*terraform.ResourceAttrDiff{${keys
      .map(([key, old, planned, flag]) => {
        const flags = ['NewComputed', 'NewRemoved'].map((name) => `${name}:${name === flag}`).join(', ');
        return `"${key}":*terraform.ResourceAttrDiff{Old:"${old}", New:"${planned}", ${flags}, NewExtra:[]interface {}{"x"}, RequiresNew:${flag === 'RequiresNew'}, Type:0x0}`;
      })
      .join(', ')}}, Destroy:false, Meta:map[string]interface {}(nil)}`;
  const resource = 'aws_x.y';

  test('give one breach for each attribute named', () => {
    const one = diff(['name', 'a', '${aws_z.w.id}', 'RequiresNew']);
    const two = diff(
      ['s.#', '1', '1'],
      ['s.41234', 'p', '', 'NewRemoved'],
      ['s.99871', '', 'q'],
      ['tags.a.b', '', 'c'],
    );
    const { breaches, attempts } = readMismatch({
      resource,
      reason: 'extra attributes: s.#, s.99871, tags.a.b',
      one,
      two,
    });
    expect(breaches).toMatchObject([
      { path: ['s'], planned: UNCHANGED, found: sequence([string('q')], 'set') },
      { path: ['tags', 'a.b'], planned: UNCHANGED, found: string('c') },
    ]);
    expect(attempts?.planned).toMatchObject({ after: { members: { name: UNKNOWN } }, forcedBy: [['name']] });
    expect(attempts?.replanned.before).toMatchObject({ members: { s: { items: [string('p')] } } });
  });

  test('do not call a key unchanged that a cut-off diff may have held', () => {
    const two = diff(['b', '', '1'], ['a', '', '2']);
    const { breaches } = readMismatch({
      resource,
      reason: 'attribute mismatch: a',
      one: two,
      two: two.slice(0, two.indexOf('"a"')),
    });
    expect(breaches).toEqual([expect.objectContaining({ planned: string('2'), found: UNRECORDED })]);
  });

  test('are kept whole in the detail, unwrapped', () => {
    const [{ detail }] = diagnosticsOf(pasted('legacy-hard-wrapped-80.txt'));
    expect(detail).toMatch(
      /^Terraform Version: 0.11.7\nResource ID: .*\nMismatch reason: .*\nDiff One .*\}\nDiff Two .*\}$/,
    );
  });

  test('read a flipped RequiresNew as a change of action', () => {
    expect(readMismatch({ resource, reason: 'diff RequiresNew; old: true, new: false' }).breaches).toMatchObject([
      { problem: 'action', path: [], actions: { planned: 'replace', found: 'update' } },
    ]);
  });

  test('take the module from an outer bullet, and are not counted twice', () => {
    const error = `* aws_x.y.1: diffs didn't match during apply.\n\n    Resource ID: aws_x.y.1\n    Mismatch reason: attribute mismatch: a\n\n`;
    const logged = `2018/01/02 10:00:00 [ERROR] root: eval: err: ${error.slice(2)}`;
    const list = `Error applying plan:\n\n1 error(s) occurred:\n\n* module.m.aws_x.y[1]: 1 error(s) occurred:\n\n${error}`;
    expect(diagnosticsOf(logged + list + list)).toMatchObject([{ resource: 'module.m.aws_x.y[1]' }]);
  });
});
