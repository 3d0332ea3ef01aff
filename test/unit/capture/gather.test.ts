import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Capture } from '../../../electron/capture/capture.ts';
import { gather } from '../../../electron/capture/gather.ts';
import { readInvocation } from '../../../electron/capture/invocation.ts';
import { formatValue } from '../../../shared/model/value.ts';
import { scratch } from '../../support/cases.ts';

const output = Buffer.from('Apply complete! Resources: 0 added, 0 changed, 0 destroyed.\n');
const UNRECORDED = '(not in these files)';
const reading = (input: string) =>
  `variable "a" { default = "default" }\nresource "terraform_data" "x" { input = ${input} }`;
const logOf = (...args: string[]) =>
  `2026-01-01T00:00:00.000Z [INFO]  Terraform version: 1.9.0\n2026-01-01T00:00:00.000Z [INFO]  CLI args: []string{${args.map((one) => `"${one}"`).join(', ')}}\n`;

/** What the evidence makes of the one resource's input. */
async function gathered(cwd: string, command: string[], env = {}, more: Partial<Capture> = {}) {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const invocation = readInvocation(command, cwd);
  const capture = { invocation, output, arrivals: [], gaps: [], present: [], startedAt: Date.now() + 1000, ...more };
  const { scene, evidence } = (await gather(capture, new Uint8Array(32))).investigation;
  const [address] = scene.evaluator('planned').instances();
  const input = formatValue(scene.evaluator('planned').argument(address, 'input').value);
  return { input, gaps: capture.gaps.join('\n'), evidence };
}

test("a module outside the directory is read, and variables have Terraform's precedence and types", async () => {
  const names = ['env', 'tfvars', 'file', 'flag'];
  const top = scratch({
    'modules/m/main.tf': 'variable "all" {}\nresource "terraform_data" "x" { input = var.all }',
    'prod/main.tf': `${names.map((name) => `variable "${name}" {}`).join('\n')}
      variable "list" { type = list(string) }
      module "m" {
        source = "../modules/m"
        all    = join(" ", [var.env, var.tfvars, var.file, var.flag, var.list[1]])
      }`,
    'prod/terraform.tfvars': 'tfvars = "tfvars"\nfile = "tfvars"',
    'prod/z.auto.tfvars': 'file = "auto"',
    'vars/prod.json': '{"file": "file", "flag": "file"}',
  });
  const env = Object.fromEntries(names.map((name) => [`TF_VAR_${name}`, '[env]']));
  const flags = ['-var=file=flag', '-var-file=../vars/prod.json', '-var', 'flag=${a}="b"', '-var=list=["a", "b"]'];
  const { input } = await gathered(join(top, 'prod'), ['terraform', 'apply', ...flags], env);
  expect(input).toBe(JSON.stringify('[env] tfvars file ${a}="b" b'));
});

test.skipIf(process.platform === 'win32').each([
  ['named', ['-var-file=named'], UNRECORDED],
  ['named', ['-var=a=weaker', '-var-file=named'], UNRECORDED],
  ['named', ['-var-file=named', '-var=a=stronger'], '"stronger"'],
  ['terraform.tfvars', [], UNRECORDED],
  ['x.auto.tfvars.json', [], UNRECORDED],
])('with a pipe called %s and the flags %j, the variable is %s', async (pipe, flags, value) => {
  const cwd = scratch({ 'main.tf': reading('var.a') });
  execFileSync('mkfifo', [join(cwd, pipe)]);
  const { input, gaps } = await gathered(cwd, ['tofu', 'apply', ...flags], { TF_VAR_a: 'weakest' });
  expect([input, gaps]).toEqual([value, `went without the variables in ${pipe}: it can be read only once`]);
});

test.each<[string, string[], Partial<Capture>]>([
  ['a file that loads by itself and has gone', ['tofu', 'apply'], { present: ['terraform.tfvars'] }],
  ['a file that has gone', ['tofu', 'apply', '-var-file=gone'], {}],
  ['a file that has changed', ['tofu', 'apply', '-var-file=x.tfvars'], { startedAt: 0 }],
  ['a saved plan that cannot be read', ['tofu', 'apply', 'gone'], {}],
  ['a wrapper that leaves no log', ['./deploy'], {}],
])('the default proves nothing after %s', async (_, command, more) => {
  const cwd = scratch({ 'main.tf': reading('var.a'), 'x.tfvars': 'a = "today"' });
  const { input, gaps } = await gathered(cwd, command, {}, more);
  expect([input, gaps]).toEqual([UNRECORDED, expect.stringContaining('went without')]);
});

test("behind a wrapper the log tells the arguments, and a nested command's are not ours", async () => {
  const path = join(
    scratch({ log: logOf('tofu', 'apply', '-var=a=told') + logOf('tofu', 'output', '-var=a=nested') }),
    'log',
  );
  const { input } = await gathered(scratch({ 'main.tf': reading('var.a') }), ['make'], {}, { log: { path, start: 0 } });
  expect(input).toBe('"told"');
});

test.each([
  ['', '"default"'],
  ['include "root" {}', UNRECORDED],
  ['terraform {\n extra_arguments "x" {\n env_vars = {}\n}\n}', UNRECORDED],
  ['terraform {\n}\ninputs = { a = "spelled" }', '"spelled"'],
  ['inputs = merge(local.common, {})', UNRECORDED],
  ['include "root" {}\ninputs = { a = "spelled" }', '"spelled"'],
])('in the unit %j the variable is %s', async (unit, value) => {
  const cwd = scratch({ 'main.tf': reading('var.a'), 'terragrunt.hcl': unit });
  const log = { path: join(scratch({ log: logOf('tofu', 'apply') }), 'log'), start: 0 };
  expect((await gathered(cwd, ['terragrunt', 'apply'], {}, { log })).input).toBe(value);
});

test('a wrapper may have chosen any workspace', async () => {
  expect((await gathered(scratch({ 'main.tf': reading('terraform.workspace') }), ['make'])).input).toBe(UNRECORDED);
});

test('TF_DATA_DIR has the workspace and the modules, and TF_WORKSPACE overrules it', async () => {
  const manifest = (Dir: string) => JSON.stringify({ Modules: [{ Key: 'm', Dir }] });
  const top = scratch({
    'prod/main.tf': 'module "m" { source = "example/m/any" }',
    'prod/.terraform/environment': 'stale',
    'prod/.terraform/modules/modules.json': manifest('.terraform/modules/m'),
    'prod/.terraform/modules/m/stale.tf': reading('"stale"'),
    'data/environment': 'selected',
    'data/modules/modules.json': manifest('../data/modules/m'),
    'data/modules/m/main.tf': reading('terraform.workspace'),
  });
  const inputWith = async (env) => (await gathered(join(top, 'prod'), ['tofu', 'apply'], env)).input;
  expect(await inputWith({ TF_DATA_DIR: '../data' })).toBe('"selected"');
  expect(await inputWith({ TF_WORKSPACE: 'prod' })).toBe('"prod"');
});

test('the evidence says what was never on disk', async () => {
  const state = (pulled: boolean) => ({ bytes: Buffer.from('{"version":4,"serial":1,"resources":[]}'), pulled });
  const cwd = scratch({ 'main.tf': reading('var.a'), 'x.tfvars': 'a = "file"' });
  const command = ['tofu', 'apply', '-var-file=x.tfvars', '-var=a=typed'];
  const { evidence } = await gathered(cwd, command, { TF_VAR_a: 'env' }, { before: state(false), after: state(true) });
  expect(evidence.neverOnDisk.map((path) => evidence.texts.get(path) ?? path)).toEqual([
    '(state after)',
    'a = "env"\n',
    'a = "typed"\n',
  ]);
});
