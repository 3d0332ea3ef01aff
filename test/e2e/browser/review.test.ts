import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openExplorer } from '../../support/browser.ts';
import { PROJECT } from '../../support/host.ts';
import {
  button,
  details,
  drawn,
  expectAccessible,
  expectCount,
  expectText,
  headline,
  showPanel,
} from '../../support/page.ts';
import { created, planJson, planned, updated } from '../../support/plans.ts';

const list = (page, name) => page.getByRole('list', { name, exact: true });
const tick = (page, number) => page.getByRole('checkbox', { name: `Tick off reason ${number}` });
const approval = (page) => page.getByRole('group', { name: 'Approval' });

test('a plan opens on what loses data, and leads from reasons to changes and back', async () => {
  const { page, copied } = await openExplorer([join(PROJECT, 'examples/weekly-release')]);
  await expectText(page.getByRole('region', { name: 'Summary' })).toContain(
    'from 2 edits, 1 outside change and 1 rename',
  );
  await expectText(list(page, 'Dangers')).toMatch(
    /^aws_dynamodb_table\.orders\s+loses data\s+replaced, forced by name/,
  );
  await expectText(headline(page)).toBe('aws_dynamodb_table.orders sets name differently.');
  await drawn(page);
  await expectCount(
    page.locator('[data-from="aws_dynamodb_table.orders.arn"][data-to="aws_iam_policy.orders.policy"]'),
  ).toBe(1);
  await expectText(list(page, 'Differences')).toContain('"shop-orders" -> "shop-orders-v2"');
  await expectAccessible(page);

  await button(list(page, 'Changes'), 'aws_dynamodb_table.orders').click();
  await button(list(page, 'Why it changes'), /local\.tags has a new entry/).click();
  await expectText(list(page, 'Differences')).toContain('+ tags.Budget = "retail"  (on 7)');
  await page.keyboard.press('j');
  await expectText(headline(page)).not.toContain('local.tags');

  await button(page, 'Copy 1 moved block').click();
  await expect.poll(copied).toBe('moved {\n  from = aws_sns_topic.alarms\n  to   = aws_sns_topic.alerts\n}\n');
  await button(page, 'Copy comment').click();
  await expect.poll(copied).toContain('**Loses data:** `aws_dynamodb_table.orders`');
});

test('ticks, notes and an approval outlast the plan, and lapse for what a later plan does otherwise', async () => {
  const configuration = (size) => `resource "x_disk" "a" { size = ${size} }\nresource "x_vm" "b" { cores = 4 }\n`;
  const changes = (size) => ({
    'x_disk.a': updated({ size: 1 }, { size }),
    'x_vm.b': updated({ cores: 2 }, { cores: 4 }),
  });
  const dir = planned(configuration(2), changes(2));
  const first = await openExplorer([dir]);
  await tick(first.page, 1).click();
  await expectText(first.page.getByRole('heading', { name: /ticked off/ })).toMatch(/1 ticked off/i);
  await button(list(first.page, 'Reasons'), /x_vm\.b/).click();
  await first.page.keyboard.press('d');
  await expectText(first.page.getByRole('heading', { name: /ticked off/ })).toMatch(/2 ticked off/i);
  await showPanel(first.page, 'Notes');
  await first.page.getByRole('textbox', { name: 'New note' }).fill('Agreed with the owners');
  await button(first.page, 'Add note').click();
  await expectText(list(first.page, 'Notes')).toContain('Agreed with the owners');
  await button(first.page, 'Mark as approved').click();
  await expectText(approval(first.page)).toContain('no difference from the plan that you approved');
  await first.close();

  writeFileSync(join(dir, 'main.tf'), `${configuration(3)}resource "x_vm" "c" { cores = 1 }\n`);
  writeFileSync(join(dir, 'plan.json'), planJson({ ...changes(3), 'x_vm.c': created({ cores: 1 }) }));
  const { page } = await openExplorer([dir], { home: first.home });
  await expectText(approval(page)).toMatch(/2 differences[^]*new\s+x_vm\.c\s+changed otherwise\s+x_disk\.a/i);
  const reasons = list(page, 'Reasons').getByRole('listitem');
  await expectCount(reasons.filter({ hasText: 'new since approval' })).toBe(2);
  await expectText(reasons.filter({ has: page.getByRole('checkbox', { checked: true }) })).toMatch(
    /^\d\. Edit\s+x_vm\.b sets cores[^]*change$/,
  );
  await showPanel(page, 'Notes');
  await expectText(details(page)).toMatch(/x_vm\.b sets cores differently[^]*Agreed with the owners/);
  await expectAccessible(page);
});
