import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { openExplorer } from '../../support/browser.ts';
import { copyOf, workdirOf } from '../../support/cases.ts';
import { button, details, dialog, drawn, expectCount, expectText, inspect, showPanel } from '../../support/page.ts';

const CASE = 'api-config-rollout';
const kept = (page: Page) =>
  page.locator('[aria-label=Runs] button', { hasText: '· kept' }).waitFor({ state: 'attached' });

test('a double click erases nothing, and erasing says which notes go along', async () => {
  const { page } = await openExplorer([workdirOf(CASE)]);
  await drawn(page);
  await kept(page);
  await page.keyboard.press('n');
  await page.getByLabel('New note').fill('Ask the platform team.');
  await button(page, 'Add note').click();
  await expectText(details(page)).toContain('Ask the platform team.');
  await page.getByLabel('New note').press('Escape');
  await page.keyboard.press('h');

  const history = dialog(page, 'History');
  await button(history, 'Erase this run and its 1 note').dblclick();
  await button(history, 'Erase for good, with 1 note').click();
  await expectText(history).toContain('No runs are kept');
  await button(history, 'Close').click();
  await expectText(details(page)).not.toContain('Ask the platform team.');
});

test('a recent directory that is gone opens as its kept run, which says what it lacks', async () => {
  const workdir = copyOf('ledger-table-consumers');
  const first = await openExplorer([workdir]);
  await kept(first.page);
  await first.close();
  rmSync(workdir, { recursive: true });

  const { page } = await openExplorer([], { home: first.home });
  await page.getByRole('region', { name: 'Recent' }).getByRole('listitem').click();
  await expectText(page.getByRole('status')).toContain('is no longer there. This is its latest kept run.');
  await inspect(page, 'module.ledger.aws_dynamodb_table.this');
  await showPanel(page, 'Log records');
  await expectText(details(page)).toMatch(/which was tolerated[^]*The original files have the rest/i);

  await expectText(page.getByRole('banner')).toContain('kept copy');
  await page.keyboard.press('h');
  await button(page, /^Erase all runs/).click();
  await button(page, 'Erase for good').click();
  await button(page, 'Close').click();
  await expectText(page.getByRole('banner')).not.toContain('kept copy');
});

test('only a file that is or would be read makes the run stale', async () => {
  const workdir = copyOf(CASE);
  writeFileSync(join(workdir, 'README.md'), 'The API.');
  const { page } = await openExplorer([workdir]);
  await kept(page);
  const banner = page.getByText('The opened files have changed');
  writeFileSync(join(workdir, 'todo.md'), 'Retry tomorrow.');
  appendFileSync(join(workdir, 'README.md'), ' And more.');
  await page.waitForTimeout(1500);
  expect(await banner.count()).toBe(0);
  cpSync(join(workdir, 'apply.txt'), join(workdir, 'second.txt'));
  await expectCount(banner).toBe(1);
});

test('pasted runs are told apart by their headlines', async () => {
  const { page } = await openExplorer([]);
  for (const name of [CASE, 'ledger-table-consumers']) {
    await button(page, /^Paste an error/).click();
    await page
      .getByRole('dialog')
      .getByRole('textbox')
      .fill(readFileSync(join(workdirOf(name), 'apply.txt'), 'utf8'));
    await page.getByRole('dialog').locator('.primary').click();
    await kept(page);
    await button(page, 'Start screen').click();
  }
  await expectText(page.getByRole('region', { name: 'Recent' })).toMatch(
    /aws_iam_role_policy.this[^]*null_resource.restart/,
  );
});

test('a comparison with stand-ins does not call them plain differences', async () => {
  const { page, saved, choose } = await openExplorer([workdirOf(CASE)]);
  await kept(page);
  await button(page, 'Export report').click();
  await button(dialog(page, 'Export a report'), 'Bundle').click();
  const bundle = await saved(() => button(page, /Download|Save/).click());
  await button(page, 'Start screen').click();
  await choose([bundle], () => button(page, /^Open files/).click());
  await expectText(page.getByRole('banner')).toContain('stand-ins');
  await kept(page);
  await page.keyboard.press('h');
  await expectCount(page.getByRole('checkbox')).toBe(2);
  for (const box of await page.getByRole('checkbox').all()) await box.check();
  await button(page, 'Compare').click();
  await expectText(dialog(page, 'Compare two runs')).toMatch(
    /The later run has stand-ins[^]*possible differences[^]*may be a stand-in/i,
  );
});
