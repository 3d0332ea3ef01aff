import { chmodSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Check, Diagnosis, History, Inspection, Review } from '../../../electron/cli/json/schemas.ts';
import { Page } from '../../../electron/cli/terminal/page.ts';
import { copyOf, scratch, workdirOf } from '../../support/cases.ts';
import { faultline as start } from '../../support/command.ts';
import { errorText, isConfiguration, planText } from '../../support/diagnose.ts';

function faultline(args, { home = scratch(), input = '' } = {}) {
  const { child, ended } = start(args, { env: { FAULTLINE_HOME: home } });
  child.stdin.end(input);
  return ended;
}

const unapplied = () => copyOf('api-config-rollout', (path) => isConfiguration(path) || path === 'tfplan');

const SCHEMAS = { diagnose: Diagnosis, inspect: Inspection, check: Check, review: Review, history: History };

test.each(Object.keys(SCHEMAS))('%s publishes its schema', async (command) => {
  const text = `${JSON.stringify(z.toJSONSchema(SCHEMAS[command]), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot(`../../../docs/schemas/${command}.json`);
});

test.each([
  ['diagnose', () => [workdirOf('ledger-table-consumers')], 2],
  ['inspect', () => [workdirOf('ledger-table-consumers')], 0],
  ['check', () => [unapplied()], 2],
  ['review', () => [unapplied()], 0],
  ['history', () => [], 0],
])('%s prints JSON that follows its schema, and leaves nothing on disk', async (command, paths, status) => {
  const home = scratch();
  const result = await faultline([command, ...paths(), '--json'], { home });
  const json = JSON.parse(result.stdout);
  expect(SCHEMAS[command].parse(json)).toEqual(json);
  expect([result.status, readdirSync(home)]).toEqual([status, []]);
});

test('diagnose says what to do, then why, with the path and both values', async () => {
  const { stdout } = await faultline(['diagnose', workdirOf('static-site-manifest')]);
  expect(stdout).toMatch(
    /^APPLY STOPPED: local_file.manifest was destroyed[^]*terraform plan -out=retry[^]*Why \(confirmed\): hashicorp\/aws 2.70.0[^]*blames hashicorp\/local/,
  );
  expect(stdout).toMatch(
    /main.tf:14 +aws_s3_bucket_object.page\["pricing.html"\].etag +<- starts here\n +planned "be83786e.*became "ef4668c6/,
  );
  expect(stdout).toMatch(
    /main.tf:34 +local.inventory\n +main.tf:35 +local.fingerprint\n +main.tf:\d+ +local_file.manifest.content +<- fails here/,
  );
});

test('diagnose exits 0 on a healthy run', async () => {
  expect(await faultline(['diagnose', workdirOf('billing-api-release')])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^NOTHING WRONG/),
  });
});

test('a damaged file is named, and the others are still used', async () => {
  const dir = copyOf('static-site-manifest');
  chmodSync(join(dir, 'plan.json'), 0o644);
  writeFileSync(join(dir, 'plan.json'), '{"format_version":"1.2","resource_changes":[{"addr');
  expect(await faultline(['diagnose', dir])).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/confirmed[^]*Problem: plan.json/),
  });
});

test.each([
  ['a missing path', () => join(scratch(), 'absent'), /absent/],
  ['an empty directory', () => scratch(), /holds no files/],
  ['a file of another kind', () => scratch({ 'notes.txt': 'buy milk' }), /notes.txt: it seems to be/],
])('%s gets a message and status 1', async (_, path, message) => {
  const { status, stderr } = await faultline(['diagnose', path()]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('check stays green for a risk that is accepted by name, and refuses a run that was applied', async () => {
  const result = await faultline(['check', unapplied(), '--accept', 'aws_ssm_parameter.settings.version']);
  expect(result).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Accepted: aws_ssm_parameter.settings.version'),
  });
  expect(await faultline(['check', workdirOf('api-config-rollout')])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('faultline diagnose'),
  });
});

test('check fails on a risk that only a name suggests with --strict alone', async () => {
  const dir = scratch({
    'main.tf': 'resource "x_db" "d" {\n count = 2\n size = 2\n}\nresource "x_app" "a" { on = x_db.d[*].revision }',
    'plan.txt': planText({ 'x_db.d[0]': ['~ size = 1 -> 2'], 'x_db.d[1]': ['~ size = 1 -> 2'] }),
  });
  expect(await faultline(['check', dir])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/1 possible risk:[^]*x_db\.d\.revision\s+2 instances/),
  });
  expect((await faultline(['check', dir, '--strict'])).status).toBe(2);
  expect((await faultline(['check', dir, '--strict', '--accept', 'x_db.d.revision'])).status).toBe(0);
});

test('check says how to print a plan that only its own release can read', async () => {
  const files = copyOf('ecs-worker-rename-with-scaling-alarm', (path) => isConfiguration(path) || path === 'tfplan');
  expect(await faultline(['check', files])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('terraform show'),
  });
});

test("users' text cannot send the terminal escape sequences", async () => {
  const input = errorText('x_a.b["\\u001b]0;x\\u0007"]', '.c: was cty.StringVal("\\x1b[2J\\u009b"), but now null');
  const { stdout } = await faultline(['diagnose', '-'], { input });
  expect(stdout).toContain('x_a.b[');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('prose is wrapped to the terminal, and commands are not', () => {
  const page = new Page({ columns: 20 })
    .paragraph('one two three four five six', { lead: 'Why:', hanging: 2 })
    .line('a command that is long');
  expect(page.toString()).toBe('Why: one two three\n  four five six\na command that is long\n');
});
