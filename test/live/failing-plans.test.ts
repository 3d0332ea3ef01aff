// Advice is a claim: each plan here fails, and has to pass once its advice is followed.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isConfiguration, overviewOf } from '../support/diagnose.ts';
import { applyEdits, copyOfPlan, FAILING_PLANS } from '../support/failing-plans.ts';
import { attempt, init, succeed } from './support.ts';

const PLAN = ['plan', '-no-color', '-input=false'];

async function fail({ name, tool: recordedWith }) {
  const tool = recordedWith.startsWith('opentofu') ? 'tofu' : 'terraform';
  const dir = copyOfPlan(name, (path) => isConfiguration(path) || path === 'terraform.tfstate');
  init(tool, dir);
  const { status, output } = attempt(tool, dir, PLAN);
  expect(status).toBe(1);
  writeFileSync(join(dir, 'plan.txt'), output);
  const { findings } = await overviewOf(dir);
  const advice = [...new Map(findings.map(({ story, advice }) => [story, advice])).values()];
  return { tool, dir, advice };
}

const following = (part: string) => FAILING_PLANS.filter(({ follow }) => follow?.includes(part));

describe('the plan passes', () => {
  test.each(following('edits'))('after the edit for $name', async (recorded) => {
    const { tool, dir, advice } = await fail(recorded);
    applyEdits(
      dir,
      advice.flatMap(({ edits }) => edits),
    );
    const plan = succeed(tool, dir, [...PLAN, '-out=tfplan']);
    for (const { kind, resource } of recorded.findings)
      if (kind === 'prevented-destroy')
        expect(plan).not.toMatch(
          new RegExp(`# ${resource.replace(/\W/g, '\\$&')} (must be replaced|will be destroyed)`),
        );
  });

  test.each(following('commands'))('after the commands for $name', async (recorded) => {
    const { tool, dir, advice } = await fail(recorded);
    const [{ commands }] = advice;
    expect(commands).not.toEqual([]);
    for (const line of commands) succeed('sh', dir, ['-c', line], { TF_CLI_ARGS_apply: '-auto-approve -input=false' });
    succeed(tool, dir, PLAN);
  });
});

test('an apply that fails while it plans is a failed plan, also in the output of -json', async () => {
  const dir = copyOfPlan('ferry-berth-mounts', isConfiguration);
  init('terraform', dir);
  writeFileSync(join(dir, 'apply.log'), attempt('terraform', dir, ['apply', '-json', '-auto-approve']).output);
  const { situation, findings } = await overviewOf(dir);
  expect(situation.title).toBe('Plan failed');
  applyEdits(dir, findings[0].advice.edits);
  succeed('terraform', dir, PLAN);
});

test('no targeted apply is advised for what is replaced in every plan, and none would help', async () => {
  const { tool, dir, advice } = await fail(FAILING_PLANS.find(({ name }) => name === 'brewery-always-new'));
  expect(advice[0].commands).toEqual([]);
  succeed(tool, dir, ['apply', '-auto-approve', '-target=terraform_data.batch']);
  expect(attempt(tool, dir, PLAN).output).toContain('Invalid for_each argument');
});
