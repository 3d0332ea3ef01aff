import { expect, test } from 'vitest';
import { openExplorer } from '../../support/browser.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { requestLogOf } from '../../support/applies.ts';
import {
  button,
  details,
  expectAccessible,
  expectCount,
  expectText,
  goTo,
  inspect,
  options,
  showPanel,
} from '../../support/page.ts';

test('the log filters by level, resource and text, and pairs a request with its response', async () => {
  const { page } = await openExplorer([workdirOf('ledger-table-consumers')]);
  const records = options(page, 'Log records');
  const record = page.getByRole('region', { name: 'Log record' });

  await details(page).getByText('The log lines that matter').click();
  await button(details(page), /^debug\.log:\d+$/)
    .first()
    .click();
  await expectText(record).toContain('stream_arn');
  await expectCount(records.and(page.locator('[aria-selected=true]'))).toBe(1);

  await page.getByLabel('Level').selectOption('warn');
  await expectText(records).not.toMatch(/\b(DEBUG|INFO)\b/);
  await page.getByLabel('Resource', { exact: true }).fill('module.ledger.aws_dynamodb_table.this');
  await page.keyboard.press('Enter');
  await expectText(records).toMatch(/^(?![^]*aws_iam_role)[^]*aws_dynamodb_table/);
  await page.getByLabel('Filter by text').fill('no such words');
  await button(page, 'Clear the filter').click();

  await page.getByLabel('Requests only').check();
  await page.getByLabel('Filter by text').fill('UpdateTable');
  await expectText(records.first()).toMatch(/request[^]*UpdateTable/);
  await records.first().click();
  await expectText(record.getByRole('heading')).toMatch(/^request(\nresponse)+$/i);
  await expectAccessible(page);
});

test('a resource lists its requests, each with its own response', async () => {
  const { page } = await openExplorer([workdirOf('pricing-rules-publish')]);
  const records = options(page, 'Log records');
  await inspect(page, 'aws_s3_bucket_object.rules');
  await showPanel(page, 'Log records');
  await expectText(records).toContain('s3/HeadObject');

  await goTo(page, 'Log');
  await page.getByLabel('Filter by text').fill('ssm/GetParameter /backoffice/pricing-object');
  await records.first().click();
  const record = page.getByRole('region', { name: 'Log record' });
  await expectText(record).toMatch(/RESPONSE[^]*"Name": ?"\/backoffice\/pricing-object"/);
  await expectText(record).not.toContain('/checkout/pricing-url');
});

test('a response that may be that of another request is said to be a guess', async () => {
  const log = requestLogOf([
    [0, 'POST /things', '{"name":"left"}'],
    [0, 'POST /things', '{"name":"right"}'],
    [1, 200, '{}'],
    [1, 200, '{}'],
    [2, 'GET /things', ''],
    [3, 200, '[]'],
  ]);
  const { page } = await openExplorer([scratch({ 'debug.log': log })]);
  const record = page.getByRole('region', { name: 'Log record' });
  await goTo(page, 'Log');
  await options(page, 'Log records').getByText('POST /things', { exact: true }).first().click();
  await expectText(record).toContain('may be the response to another request');
  await options(page, 'Log records').getByText('GET /things', { exact: true }).first().click();
  await expectText(record).toContain('[]');
  await expectText(record).not.toContain('another request');
});

test('a log of a million lines scrolls to its end, and by single lines', { timeout: 180_000 }, async () => {
  const lines = Array.from({ length: 1_000_000 }, (_, i) => `2026-01-05T10:00:00.000Z [TRACE] step ${i + 1}\n`);
  lines[0] = '2026-01-05T10:00:00.000Z [INFO]  Terraform version: 1.9.0\n';
  const { page } = await openExplorer([scratch({ 'debug.log': lines.join('') })]);
  const list = page.getByRole('listbox', { name: 'Log records' });
  const records = options(page, 'Log records');
  const top = async () => Number(await records.first().getAttribute('aria-posinset'));

  await goTo(page, 'Log');
  await page.getByText(/^1,?000,?000 records$/).waitFor({ timeout: 150_000 });
  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expectText(records.last()).toContain('step 1000000');
  expect(await records.count()).toBeLessThan(50);

  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await expect.poll(top).toBeCloseTo(500_000, -3);
  const middle = await top();
  await list.hover();
  await page.mouse.wheel(0, 48);
  await expectText(records.first()).toMatch(new RegExp(`step ${middle + 2}$`));
});
