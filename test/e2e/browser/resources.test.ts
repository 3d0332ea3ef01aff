import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openExplorer } from '../../support/browser.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { PROJECT } from '../../support/host.ts';
import {
  button,
  details,
  dialog,
  drawn,
  expectAccessible,
  expectCount,
  expectText,
  goTo,
  headline,
  inspect,
  options,
  row,
  search,
  showPanel,
} from '../../support/page.ts';

test('the list filters, and shows moves and what changed inside a text', async () => {
  const { page } = await openExplorer([join(PROJECT, 'examples/feature-flags')]);
  const listed = options(page, 'Resources');
  const filters = page.getByRole('complementary');
  await goTo(page, 'Resources');
  await expectCount(listed).toBe(8);

  await button(filters, /replace$/).click();
  await expectCount(listed).toBe(4);
  await filters.getByLabel('Module').selectOption({ label: 'module.service (4)' });
  await expectCount(listed).toBe(2);
  await filters.getByLabel('Type').selectOption({ label: 'local_file (1)' });
  await expectText(filters).toContain('The filter hides every resource');
  await button(page, 'Clear the filter').click();
  await filters.getByLabel('Provider').selectOption({ index: 1 });
  await expectCount(listed).toBe(4);
  await filters.getByLabel('Provider').selectOption({ index: 0 });

  await inspect(page, 'aws_ssm_parameter.flags');
  await expectText(details(page)).toContain('moved from aws_ssm_parameter.toggles');
  await inspect(page, 'local_file.env');
  await expectText(details(page).getByRole('list', { name: 'Changed lines' }).first()).toMatch(
    /- RELEASE=2\.8\.0\s+\+ RELEASE=2\.9\.0/,
  );
  await expectText(row(page, 'content')).toContain('forces replacement');
  await expectCount(row(page, 'filename')).toBe(0);
  await button(page, /^Show \d+ unchanged/).click();
  await expectCount(row(page, 'filename')).toBe(1);
  await expectAccessible(page);

  await page.getByRole('listbox', { name: 'Resources' }).press('ArrowUp');
  await expectText(details(page).getByRole('heading')).not.toBe('local_file.env');
});

test('unknowns, replacements and readers are traced', async () => {
  const { page } = await openExplorer([workdirOf('billing-api-release')]);
  await inspect(page, 'null_resource.restart');
  await button(page, 'Why is triggers.settings unknown?').click();
  await expectText(headline(page)).toMatch(/unknown.*aws_ssm_parameter\.settings/);
  await expectCount(page.locator('[data-look=unknown][data-from="aws_ssm_parameter.settings.version"]')).toBe(1);

  await button(page, 'Why is it replaced?').click();
  await expectText(headline(page)).toMatch(/null_resource\.restart.*replaced/);

  await inspect(page, 'aws_ssm_parameter.settings');
  await button(row(page, 'version'), 'version').click();
  await button(page, 'What reads version?').click();
  await expectText(headline(page)).toMatch(/settings\.version.*read|read.*settings\.version/);
  await expectCount(page.locator('[data-address="null_resource.restart"]')).toBe(1);
});

test('a secret is masked, cannot be searched for, and is revealed on request alone', async () => {
  const [old, current] = ['Pebble-Stork-3380', 'Thistle-Lynx-6127'];
  const { page } = await openExplorer([workdirOf('billing-api-release')]);
  await search(page, 'billing-api 9.1.0');
  await expectText(options(page, 'Results')).toContain('aws_s3_bucket_object.notes.content');
  await expectAccessible(page);
  await options(page, 'Results').filter({ hasText: 'notes.content' }).first().click();
  await expectCount(row(page, 'content').getByRole('button', { pressed: true })).toBe(1);

  await button(page, /^Search/).click();
  for (const text of [old, current.slice(0, 7)]) {
    await page.getByRole('combobox', { name: 'Search or command' }).fill('db_password');
    await expectCount(options(page, 'Results')).toBeGreaterThan(0);
    await page.getByRole('combobox', { name: 'Search or command' }).fill(text);
    await expectText(dialog(page, 'Search')).toContain('Nothing matches');
  }
  await page.keyboard.press('Escape');

  await inspect(page, 'aws_ssm_parameter.db_password');
  await expectText(row(page, 'value')).toContain('masked-');
  expect(await page.content()).not.toMatch(new RegExp(`${old}|${current}`));
  await button(page, 'Reveal value').first().click();
  await expectText(row(page, 'value')).toContain(old);
  expect(await page.content()).not.toContain(current);
  expect(await page.evaluate(() => JSON.stringify([location.href, history.state]))).not.toContain(old);

  await inspect(page, 'null_resource.restart');
  await inspect(page, 'aws_ssm_parameter.db_password');
  expect(await page.content()).not.toContain(old);

  await button(details(page).getByRole('columnheader'), /^terraform\.tfstate/).click();
  await expectText(dialog(page, /^terraform\.tfstate/)).toMatch(/Gave[^]*Its text is not shown/);
});

test('JSON is compared inside, and set elements are paired', async () => {
  const ledger = await openExplorer([workdirOf('ledger-table-consumers')]);
  await inspect(ledger.page, 'module.auditor.aws_iam_role_policy.this');
  await expectText(details(ledger.page).getByRole('row')).toMatch(/Statement[^]*Action[^]*"dynamodb:GetRecords"/);

  const { page } = await openExplorer([workdirOf('bastion-access-rules')]);
  await inspect(page, 'aws_security_group.bastion');
  await expectText(row(page, 'from_port').first().getByRole('cell')).toMatch(/^9100\s+–$/);
});

test('imports, drift and outputs are shown, and markup anywhere stays text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const address = `null_resource.page["${markup}"]`;
  const entry = (change) => ({ address, mode: 'managed', type: 'null_resource', name: 'page', index: markup, change });
  const plan = {
    format_version: '1.2',
    terraform_version: '1.9.0',
    planned_values: {},
    resource_drift: [entry({ actions: ['update'], before: { title: 'saved' }, after: { title: 'drifted' } })],
    resource_changes: [
      entry({ actions: ['update'], before: { title: 'drifted' }, after: { title: markup }, importing: { id: 'p' } }),
    ],
    output_changes: { banner: { actions: ['create'], before: null, after: markup } },
  };
  const log = `2026-01-05T10:00:00.000Z [INFO]  Terraform version: 1.9.0\n2026-01-05T10:00:01.000Z [WARN]  ${markup}\n`;
  const { page } = await openExplorer([scratch({ 'plan.json': JSON.stringify(plan), 'debug.log': log })]);
  const staysText = async (locator) => {
    await expectText(locator).toContain(markup);
    expect(await page.locator('img[onerror]').count()).toBe(0);
  };

  await inspect(page, address);
  await drawn(page);
  await expectText(options(page, 'Resources')).toMatch(/imported\s+drifted/);
  await expectText(row(page, 'title')).toMatch(/"saved"\s+"drifted"/);
  await staysText(row(page, 'title'));
  await showPanel(page, 'Outputs');
  await staysText(row(page, 'banner'));
  await search(page, 'onerror');
  await staysText(options(page, 'Results'));
  await page.keyboard.press('Escape');
  await goTo(page, 'Log');
  await options(page, 'Log records').last().click();
  await staysText(page.getByRole('region', { name: 'Log record' }));
});

test('search finds a whole ARN, though its account id is masked', async () => {
  const { page } = await openExplorer([workdirOf('ledger-table-consumers')]);
  await search(page, 'arn:aws:dynamodb:us-east-1:123456789012:table/ledger');
  await expectText(options(page, 'Results')).toMatch(
    /aws_dynamodb_table\.this\.arn\s+arn:aws:dynamodb:us-east-1:masked-/,
  );
  await expectText(options(page, 'Results')).not.toContain('123456789012');
});
