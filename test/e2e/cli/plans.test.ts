import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Check } from '../../../electron/cli/json/schemas.ts';
import { scratch } from '../../support/cases.ts';
import { faultline as start } from '../../support/command.ts';
import { isConfiguration } from '../../support/diagnose.ts';
import { applyEdits, copyOfPlan } from '../../support/failing-plans.ts';
import { PROJECT } from '../../support/host.ts';

const faultline = (...args: string[]) => start(args).ended;

test('diagnose gives the path, then the edit, then the target', async () => {
  const { status, stdout } = await faultline('diagnose', join(PROJECT, 'examples/unknown-count'));
  expect(status).toBe(2);
  expect(stdout).toMatch(
    /^PLAN FAILED[^]*secondary.arn +<- starts here[^]*count +<- fails here[^]*\+ +has_key_arn = true[^]*Otherwise:[^]*apply -target=module.foundation.aws_kms_key.secondary\n/,
  );
});

test('check finds a loop without a plan, and is silent after its edit', async () => {
  const dir = copyOfPlan('choir-rehearsal-order');
  expect(await faultline('check', dir)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--configuration'),
  });
  const { status, stdout } = await faultline('check', dir, '--configuration', '--json');
  const { findings } = Check.parse(JSON.parse(stdout));
  expect([status, findings[0].cycle]).toEqual([2, ['terraform_data.poster', 'terraform_data.programme']]);
  applyEdits(dir, findings[0].advice.edits);
  expect(await faultline('check', dir, '--configuration')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^NOTHING FOUND[^]*No plan was\schecked/),
  });
});

test('check says what its finding holds for, and which file it could not read', async () => {
  const { status, stdout } = await faultline('check', copyOfPlan('ferry-berth-mounts', isConfiguration));
  expect([status, stdout]).toEqual([2, expect.stringContaining('holds for a first apply')]);
  const broken = scratch({ 'main.tf': 'resource "x_a" "b" {}\n', 'other.tf': 'resource "x_a" "c" { a = = }\n' });
  expect((await faultline('check', broken)).stdout).toContain('Problem: other.tf');
});

test('a report draws a loop, and keeps a sensitive variable to itself', async () => {
  const { stdout } = await faultline('report', copyOfPlan('canal-lock-groups'));
  expect(stdout).toMatch(/n0 ==> n1\n +n1 ==> n0/);
  for (const command of ['report', 'diagnose'])
    expect((await faultline(command, copyOfPlan('kennel-staff-logins'))).stdout).toMatch(
      /^(?![^]*Thistle)[^]*nonsensitive/,
    );
});
