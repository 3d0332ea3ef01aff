import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Review } from '../../../electron/cli/json/schemas.ts';
import { copyOf, scratch } from '../../support/cases.ts';
import { faultline } from '../../support/command.ts';
import { isConfiguration, planText } from '../../support/diagnose.ts';
import { PROJECT } from '../../support/host.ts';
import { destroyed, kept, planned, replaced, updated } from '../../support/plans.ts';

const EXAMPLE = join(PROJECT, 'examples/weekly-release');
const review = (...args: string[]) => faultline(['review', ...args]).ended;

const PLANS = {
  nothing: () => planned('resource "x_vm" "a" {}', { 'x_vm.a': kept({ id: 'a' }) }),
  update: () => planned('resource "x_vm" "a" { size = 2 }', { 'x_vm.a': updated({ size: 1 }, { size: 2 }) }),
  replacement: () => planned('resource "x_vm" "a" { size = 2 }', { 'x_vm.a': replaced({ size: 1 }, { size: 2 }) }),
  destroy: () => planned('', { 'x_vm.a': destroyed({ id: 'a' }) }),
  database: () => planned('', { 'aws_db_instance.a': destroyed({ id: 'a' }) }),
  risky: () => copyOf('api-config-rollout', (path) => isConfiguration(path) || path === 'tfplan'),
};

test.each([
  ['data-loss', 'database', 'destroy'],
  ['destroy', 'destroy', 'update'],
  ['destroy', 'replacement', 'nothing'],
  ['replace', 'replacement', 'destroy'],
  ['risk', 'risky', 'replacement'],
  ['change', 'update', 'nothing'],
])('--fail-on %s exits 2 for the plan "%s" and 0 for "%s"', async (gate, failing, passing) => {
  const [met, passed] = await Promise.all([failing, passing].map((name) => review(PLANS[name](), '--fail-on', gate)));
  expect([met.status, met.stderr]).toEqual([2, `faultline: --fail-on ${gate} is met\n`]);
  expect([passed.status, passed.stderr]).toEqual([0, '']);
});

test('a gate never passes a plan that is cut off, and a wrong gate is refused', async () => {
  const text = planText({ 'x_vm.a': ['~ size = 1 -> 2'] }).replace(/Plan: .*/, '');
  const dir = scratch({ 'plan.txt': text });
  expect(await review(dir)).toMatchObject({ status: 0, stdout: expect.stringContaining('cut off') });
  expect(await review(dir, '--fail-on', 'destroy')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('only part'),
  });
  expect(await review(dir, '--fail-on', 'all')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('data-loss'),
  });
});

test('the README shows the review of the example as it is', async () => {
  const { status, stdout } = await review(EXAMPLE);
  expect(status).toBe(0);
  expect(readFileSync(join(PROJECT, 'README.md'), 'utf8')).toContain(stdout);
});

test('--all lists every change, and --moved prints nothing but blocks', async () => {
  const [all, json, moved] = await Promise.all(['--all', '--json', '--moved'].map((flag) => review(EXAMPLE, flag)));
  for (const { address } of Review.parse(JSON.parse(json.stdout)).changes)
    expect(all.stdout).toContain(` ${address}\n`);
  expect(moved.stdout).toBe('moved {\n  from = aws_sns_topic.alarms\n  to   = aws_sns_topic.alerts\n}\n');
});

test('several roots give one review, and one that cannot be read hides no other', async () => {
  const dir = scratch({ 'idle/main.tf': 'resource "x_vm" "a" {}' });
  cpSync(PLANS.update(), join(dir, 'staging'), { recursive: true });
  cpSync(PLANS.database(), join(dir, 'prod'), { recursive: true });
  const { stdout, status } = await review(dir, '--json', '--fail-on', 'data-loss');
  const { parts, dangers } = JSON.parse(stdout);
  expect([status, parts.map(({ unit }) => unit), dangers[0].unit]).toEqual([2, ['prod', 'staging'], 'prod']);

  writeFileSync(join(dir, 'prod/plan.json'), readFileSync(join(dir, 'prod/plan.json'), 'utf8').slice(0, -40));
  const damaged = await review(dir, '--fail-on', 'data-loss');
  expect(damaged).toMatchObject({ status: 1, stderr: expect.stringContaining('prod/plan.json') });
  expect(damaged.stdout).toContain('staging: 1 change');
});

test('files without a plan are refused with the way to make one', async () => {
  const { status, stderr } = await review(scratch({ 'main.tf': 'resource "x_vm" "a" {}' }));
  expect([status, stderr]).toEqual([1, expect.stringContaining('terraform plan -out=tfplan')]);
});
