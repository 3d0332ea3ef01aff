import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diagnosisText } from '../../../electron/cli/terminal/diagnosis.ts';
import { copyOf, scratch, workdirOf } from '../../support/cases.ts';
import {
  applyText,
  COMPLETE,
  errorText,
  investigationOf,
  isConfiguration,
  overviewOf,
  planText,
  stateText,
  verdicts,
} from '../../support/diagnose.ts';

const adviceIn = async (input) => (await overviewOf(input)).findings.map(({ advice }) => advice);

/** A root with these calls of one downloaded module. */
const downloading = (module, calls) => ({
  'main.tf': `module "m" {\n  source = "a/b/c"\n${calls}\n}\n`,
  '.terraform/modules/modules.json': JSON.stringify({ Modules: [{ Key: 'm', Dir: '.terraform/modules/m' }] }),
  '.terraform/modules/m/main.tf': module,
});
const inModule = (text) => text.replace(/^( {2}# )?x_/gm, '$1module.m.x_');
const comingBack = (applied, next) => ({
  'apply.txt': inModule(planText({ 'x_y.z': applied }) + applyText('x_y.z')) + COMPLETE,
  'replan.txt': inModule(planText({ 'x_y.z': next })),
});

describe('advice for a downloaded module', () => {
  const RESPELLED = comingBack(['~ host = "old" -> "a.example"'], ['~ host = "a.example." -> "a.example"']);

  test('names the line where the value passes through the call', async () => {
    const [{ prevention }] = await adviceIn(workdirOf('menu-catalogue-publish'));
    expect(prevention).toContain('at main.tf:46, use what changed (content, set at main.tf:27)');
  });

  test.each([
    ['var.name', '  name = "a.example"', 'through its input name at main.tf:3'],
    ['var.name', '', 'through its input name at main.tf:1'],
    ['"a.example"', '', 'takes its authors, or a copy of your own'],
  ])('for host = %s, called with %j, offers no ignore_changes', async (host, call, expected) => {
    const module = `variable "name" { default = "a.example" }\nresource "x_y" "z" {\n  host = ${host}\n}\n`;
    const [{ workaround }] = await adviceIn({ ...downloading(module, call), ...RESPELLED });
    expect(workaround).toContain(expected);
    expect(workaround).not.toMatch(/ignore_changes|\.terraform/);
  });

  test.each([
    ['var.stamp', 'Replace timestamp() at main.tf:3 with'],
    ['timestamp()', 'The call of timestamp() is inside module.m, which is downloaded (see main.tf:1)'],
  ])('finds the clock behind %s', async (value, expected) => {
    const module = `variable "stamp" {}\nresource "x_y" "z" {\n  at = ${value}\n}\n`;
    const diff = ['~ at = "then" -> (known after apply)'];
    const next = ['~ at = "now" -> (known after apply)'];
    const [{ workaround }] = await adviceIn({
      ...downloading(module, '  stamp = timestamp()'),
      ...comingBack(diff, next),
    });
    expect(workaround).toContain(expected);
  });
});

test('an argument that is null leaves its attribute to the provider, in two states without a plan too', async () => {
  const files = {
    'main.tf':
      'variable "etag" { default = null }\nresource "x_a" "a" {\n body = "new"\n etag = var.etag\n}\nresource "x_b" "b" {\n note = "v ${x_a.a.etag}"\n}\n',
    'terraform.tfstate.backup': stateText(1, {
      'x_a.a': { id: 'a', body: 'old', etag: 'one' },
      'x_b.b': { note: 'v one' },
    }),
    'terraform.tfstate': stateText(2, { 'x_a.a': { id: 'a', body: 'new', etag: 'two' }, 'x_b.b': { note: 'v one' } }),
    'apply.txt':
      applyText('x_a.a') + errorText('x_b.b', '.note: was cty.StringVal("v one"), but now cty.StringVal("v two")'),
  };
  expect((await overviewOf(files)).findings).toMatchObject([
    { origin: { resource: 'x_a.a', attribute: 'etag' }, originValues: [{ from: { value: { value: 'one' } } }] },
  ]);
});

describe('a tag that repeats default_tags', () => {
  test("is the configuration's doing, and both its lines are named", async () => {
    const [advice] = await adviceIn(workdirOf('claims-intake-labels'));
    expect(advice).toMatchObject({ blame: 'configuration', tracker: undefined, knownIssue: undefined });
    expect(advice.workaround).toMatch(/tags\.Environment.*main\.tf:11/);
    expect(advice.workaround).toContain('default_tags at provider.tf:13');
  });

  test('is to leave default_tags where the downloaded module sets it itself', async () => {
    const dir = copyOf('claims-intake-labels', (path) => isConfiguration(path) || path.endsWith('.txt'));
    const rewrite = (file, from, to) =>
      writeFileSync(join(dir, file), readFileSync(join(dir, file), 'utf8').replace(from, to));
    rewrite('main.tf', 'Environment = var.environment, ', '');
    rewrite('.terraform/modules/received/main.tf', '{ Name =', '{ Environment = "prod", Name =');
    expect((await adviceIn(dir))[0].workaround).toContain('take that out of default_tags at provider.tf:13');
  });

  test('is none where the default has another value', async () => {
    const dir = copyOf('claims-intake-labels', (path) => isConfiguration(path) || path.endsWith('.txt'));
    const provider = join(dir, 'provider.tf');
    writeFileSync(provider, readFileSync(provider, 'utf8').replace('var.environment', '"other"'));
    expect(verdicts(await overviewOf(dir)).join()).not.toContain('provider-config');
  });
});

test("a module's output that kept its planned value is given as the reason", async () => {
  const { findings } = await overviewOf(workdirOf('ferry-crew-handover'));
  expect(findings[0].grounds.join()).toContain("a module's output keeps the value that was planned");
});

test.each([
  ['"13.1" -> "13.10"', 0],
  ['"1.20" -> "1.2"', 0],
  ['"0.5" -> "0.50"', 1],
  ['"2" -> "2.0"', 1],
])('%s in a lone plan gives %i findings', async (diff, amount) => {
  expect((await overviewOf({ 'plan.txt': planText({ 'x_y.z': [`~ a = ${diff}`] }) })).findings).toHaveLength(amount);
});

test.each([
  ['7 -> 30', 'x_y.z: days changed outside Terraform after the apply'],
  ['30 -> 60', 'x_y.z: The configuration now asks for another value of days'],
])('a next plan with %s is named for what it is', async (diff, expected) => {
  const dir = scratch({
    'apply.txt': planText({ 'x_y.z': ['~ days = 14 -> 30'] }) + applyText('x_y.z') + COMPLETE,
    'terraform.tfstate': stateText(2, { 'x_y.z': { id: 'z', days: 30 } }),
    'replan.txt': planText({ 'x_y.z': [`~ days = ${diff}`] }),
  });
  expect(diagnosisText((await investigationOf(dir)).overview, {})).toContain(expected);
});

test('a change that only passes on drift is no edit, and a write-only argument no change', async () => {
  const drift = `Note: Objects have changed outside of Terraform\n\n  # x_key.k has changed\n  ~ resource "x_key" "k" {\n      ~ version = 1 -> 2\n    }\n\n`;
  const { notices } = await overviewOf({
    'main.tf': 'resource "x_key" "k" {}\nresource "x_y" "z" {\n days = 30\n pin = x_key.k.version\n}\n',
    'apply.txt': planText({ 'x_y.z': ['~ days = 14 -> 30'] }) + applyText('x_y.z') + COMPLETE,
    'terraform.tfstate': stateText(2, { 'x_key.k': { id: 'k', version: 1 }, 'x_y.z': { id: 'z', days: 30, pin: 1 } }),
    'replan.txt': drift + planText({ 'x_y.z': ['~ pin = 1 -> 2', '~ password_wo = (write-only attribute)'] }),
  });
  expect(notices.map(({ text }) => text)).toEqual([
    'It reads x_key.k.version, which changed outside Terraform. The next plan would update it.',
  ]);
});

test('a later plan that repeats only a part of the applied one is not that plan over again', async () => {
  const respelled = '~ wait = "60s" -> "1m"';
  const overview = await overviewOf({
    'apply.txt': planText({ 'x_y.z': ['~ days = 14 -> 30', respelled] }) + applyText('x_y.z') + COMPLETE,
    'replan.txt': planText({ 'x_y.z': [respelled] }),
  });
  expect(overview.findings).toMatchObject([{ kind: 'perpetual-diff', attributes: ['wait'] }]);
});

test.each(['~ size = 1 -> 2', '+ note = "new"'])(
  'an edit of what the apply left alone is no finding: %s',
  async (diff) => {
    const { findings, situation } = await overviewOf({
      'apply.txt': planText({ 'x_y.z': ['~ days = 14 -> 30'] }) + applyText('x_y.z') + COMPLETE,
      'terraform.tfstate': stateText(2, { 'x_y.z': { id: 'z', days: 30, size: 1, note: null } }),
      'replan.txt': planText({ 'x_y.z': [diff] }),
    });
    expect([findings, situation.title]).toEqual([[], 'No fault found']);
  },
);

test('nor is an edit of a key that the apply left alone, in a map that it changed', async () => {
  const tags = (line: string) =>
    planText({ 'x_y.z': ['~ tags = {', `    ${line}`, '      # (1 unchanged element hidden)', '  }'] });
  const { findings, situation } = await overviewOf({
    'apply.txt': tags('~ "a" = "one" -> "two"') + applyText('x_y.z') + COMPLETE,
    'terraform.tfstate': stateText(2, { 'x_y.z': { id: 'z', tags: { a: 'two', b: 'red' } } }),
    'replan.txt': tags('~ "b" = "red" -> "blue"'),
  });
  expect([findings, situation.title]).toEqual([[], 'No fault found']);
});
