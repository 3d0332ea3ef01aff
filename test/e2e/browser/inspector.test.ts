import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openExplorer } from '../../support/browser.ts';
import { copyOf, workdirOf } from '../../support/cases.ts';
import { button, details, drawn, expectText, headline, inspect, row, search, showPanel } from '../../support/page.ts';

async function show(path: string) {
  const { page } = await openExplorer([path]);
  await drawn(page);
  return page;
}

test('the values of two plans are not both called "before"', async () => {
  const page = await show(workdirOf('mail-queue-with-dead-letters'));
  await showPanel(page, 'Values');
  const columns = details(page).getByRole('columnheader');
  await expectText(columns).toMatch(/read back\s+next plan/i);
  expect(await columns.filter({ hasText: /^\s*before/i }).count()).toBe(1);
});

test('outputs show what the apply made of them', async () => {
  const page = await show(workdirOf('acme-043'));
  await showPanel(page, 'Outputs');
  await expectText(details(page).getByRole('columnheader')).toMatch(/before\s+planned\s+after apply/i);
  await expectText(row(page, 'private_arn')).toMatch(/77dab393[^]*74823bea/);
});

test('a value names the file that it was read from, where the plan prints only some', async () => {
  const page = await show(workdirOf('blue-green-boot-script-change'));
  await inspect(page, 'aws_autoscaling_group.relay');
  await button(details(page), /^Show \d+ unchanged/).click();
  async function sourceOf(name: string) {
    await row(page, name).getByRole('cell').first().hover();
    return button(row(page, name), /^Read from/).getAttribute('title');
  }
  expect(await sourceOf('max_size')).toBe('Read from plan.txt:21');
  expect(await sourceOf('min_size')).toMatch(/^Read from terraform.tfstate/);
});

test('"Why?" arrives at a function, in a kept run too', async () => {
  const page = await show(workdirOf('ticketing-deploy-stamps'));
  await page.getByTitle(/^Runs of/).click();
  await button(page, /· kept/).click();
  await expectText(page.getByRole('banner')).toContain('kept copy');
  await inspect(page, 'aws_cloudwatch_log_group.ticketing');
  await button(details(page), 'Why is tags unknown?').click();
  await expectText(headline(page)).toContain('timestamp() at main.tf:14');
});

test('the explanation follows a search, or says that it is of something else', async () => {
  const page = await show(workdirOf('report-job-housekeeping'));
  await search(page, 'aws_cloudwatch_log_group.reports');
  await page.getByRole('option').first().click();
  await showPanel(page, 'Explanation');
  await expectText(details(page)).toContain('aws_cloudwatch_log_group.reports');
  await expectText(details(page)).toMatch(
    /^(?![^]*aws_iam_user.runner)|not the selected aws_cloudwatch_log_group.reports/,
  );
});

test('J and K step through the risks of a plan', async () => {
  const plan = copyOf('api-config-rollout', (path) => !/^(apply.txt|debug.log|replan\.|terraform.tfstate$)/.test(path));
  renameSync(join(plan, 'terraform.tfstate.backup'), join(plan, 'terraform.tfstate'));
  const page = await show(plan);
  await page.keyboard.press('1');
  await page.keyboard.press('j');
  await expectText(headline(page).locator('..')).toMatch(/(likely|possible) risk/);
});
