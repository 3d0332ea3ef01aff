import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cases.ts';
import { faultline } from '../support/command.ts';
import { attempt, init, succeed, TOOLS } from './support.ts';

const review = async (...args: string[]) => (await faultline(['review', ...args]).ended).stdout;

/** Applies one configuration, and then saves the plan of another. */
function edited(tool: string, before: string, after: string, files = {}) {
  const dir = scratch({ ...files, 'main.tf': before });
  init(tool, dir);
  succeed(tool, dir, ['apply', '-auto-approve']);
  writeFileSync(join(dir, 'main.tf'), after);
  init(tool, dir);
  succeed(tool, dir, ['plan', '-out=tfplan']);
  return dir;
}

const planOf = (tool, dir) => succeed(tool, dir, ['plan', '-no-color']);

test.each(TOOLS)('%s: the moved blocks, once pasted, leave nothing to destroy', async (tool) => {
  const dir = edited(
    tool,
    `resource "terraform_data" "site" {
      count = 2
      input = { name = ["west", "east"][count.index] }
    }
    resource "terraform_data" "window" { input = { name = "weekly", day = "sunday", start = "02:00", minutes = 60 } }
    resource "terraform_data" "key" { input = { name = "signing" } }
    resource "terraform_data" "user" { triggers_replace = terraform_data.key.id }`,
    `resource "terraform_data" "site" {
      for_each = toset(["west", "east"])
      input    = { name = each.key }
    }
    resource "terraform_data" "service" { input = { name = "weekly", day = "sunday", start = "02:00", minutes = 90 } }
    module "keys" { source = "./keys" }
    resource "terraform_data" "user" { triggers_replace = module.keys.id }`,
    {
      'keys/main.tf':
        'resource "terraform_data" "this" { input = { name = "signing" } }\noutput "id" { value = terraform_data.this.id }',
    },
  );
  expect(planOf(tool, dir)).toContain('5 to add, 0 to change, 5 to destroy');
  writeFileSync(join(dir, 'moved.tf'), await review(join(dir, 'tfplan'), '--moved'));
  expect(planOf(tool, dir)).toContain('0 to add, 1 to change, 0 to destroy');
});

const listed = (names: string) => `locals { names = ${JSON.stringify(names.split(' '))} }
resource "terraform_data" "login" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}`;

test.each([
  ['a b c d', 'a c d', '0 to add, 0 to change, 1 to destroy'],
  ['a b c', 'new a b c', '1 to add, 0 to change, 0 to destroy'],
  ['a b c d', 'c a b d', 'No changes'],
  ['a b c d e', 'b d new e', '1 to add, 0 to change, 2 to destroy'],
])('the commands for a list that goes from "%s" to "%s" keep every item that stays', async (before, after, left) => {
  const dir = edited('terraform', listed(before), listed(after));
  const { reasons } = JSON.parse(await review(join(dir, 'tfplan'), '--json'));
  expect(reasons[0].reason).toBe('rename');
  for (const line of reasons[0].commands) succeed('sh', dir, ['-c', line]);
  expect(planOf('terraform', dir)).toContain(left);
});

test('a plan in a job writes its review to the summary, without what Terraform hides', async () => {
  const configuration = (size, word) =>
    `resource "terraform_data" "a" { triggers_replace = { size = ${size}, word = sensitive("${word}") } }`;
  const cwd = edited('terraform', configuration(1, 'plum'), configuration(2, 'pear'));
  const file = join(scratch(), 'summary.md');
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: file };
  const { status } = await faultline(['run', '--', 'terraform', 'plan', '-out=tfplan', '-detailed-exitcode'], {
    cwd,
    env,
  }).ended;
  const summary = readFileSync(file, 'utf8');
  expect(status).toBe(2);
  expect(summary).toContain('`terraform_data.a`: replaced, forced by `triggers_replace`');
  expect(summary).toContain('triggers_replace.size = 1 -> 2');
  expect(summary).not.toMatch(/plum|pear/);
});

const PLAN_ALL = ['run', '--all', '--non-interactive', '--no-color', '--', 'plan'];

test('one Terragrunt command gives a part for each unit', async () => {
  const unit = (size) => `resource "terraform_data" "a" { input = ${size} }`;
  const dir = scratch({
    'app/main.tf': unit(1),
    'app/terragrunt.hcl': '',
    'db/main.tf': unit(1),
    'db/terragrunt.hcl': '',
  });
  const output = succeed('terragrunt', dir, PLAN_ALL);
  writeFileSync(join(dir, 'job.log'), output);
  const { parts, reasons } = JSON.parse(await review(dir, '--json'));
  expect(parts.map(({ unit }) => unit).sort()).toEqual(['app', 'db']);
  expect(reasons.map(({ text }) => text)).toEqual(['terraform_data.a is new.', 'terraform_data.a is new.']);

  writeFileSync(join(dir, 'db/main.tf'), unit('var.missing'));
  writeFileSync(join(dir, 'job.log'), attempt('terragrunt', dir, PLAN_ALL).output);
  const gated = await faultline(['review', dir, '--fail-on', 'destroy']).ended;
  expect(gated).toMatchObject({ status: 1, stderr: expect.stringContaining('db: it failed without a plan') });
});
