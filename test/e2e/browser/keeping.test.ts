import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openExplorer } from '../../support/browser.ts';
import { copyOf, workdirOf } from '../../support/cases.ts';
import {
  button,
  details,
  dialog,
  drawn,
  expectAccessible,
  expectCount,
  expectText,
  headline,
  row,
  search,
  showPanel,
} from '../../support/page.ts';

test('notes are written, kept, exported in a bundle, and read again by whoever opens it', async () => {
  const { page, saved } = await openExplorer([workdirOf('ledger-table-consumers')]);
  const notes = page.getByRole('list', { name: 'Notes' });
  const write = async (subject: string, text: string) => {
    await page.getByLabel('Subject').selectOption(subject);
    await page.getByLabel('New note').fill(text);
    await button(page, 'Add note').click();
    await expectText(notes).toContain(text);
  };
  await drawn(page);
  await page.keyboard.press('n');
  await write('On module.ledger.aws_dynamodb_table.this.stream_arn', 'The stream was turned on today.');
  await write('On module.ledger.aws_dynamodb_table.this', 'Scrap this.');
  await write('On the finding at module.auditor.aws_iam_role_policy.this.policy', 'Seen once.');
  await button(page, 'Edit note 3').click();
  await page.getByLabel('Text of the note').fill('Seen twice.');
  await button(page, 'Save').click();
  await button(page, 'Delete note 2').click();
  await expectCount(notes.getByRole('listitem')).toBe(2);
  await page.reload();
  await expectText(notes).toMatch(/note 1[^]*turned on today[^]*note 2[^]*Seen twice/);
  await expectCount(page.locator('[data-note]')).toBe(2);

  await button(page, 'Export report').click();
  const exporting = dialog(page, 'Export a report');
  const preview = exporting.getByRole('region', { name: 'Preview' });
  await expectText(preview).toMatch(/```mermaid[^]*Seen twice|Seen twice[^]*```mermaid/);
  await expectAccessible(page);

  await expectText(preview).not.toContain('table/ledger');
  await exporting.getByLabel('Value to find or put back').fill('ledg');
  await button(exporting, 'Put back ledger').click();
  await expectText(preview).toContain('table/ledger');
  await button(exporting, 'My team').click();

  await exporting.getByLabel('Diagram of the fault line').uncheck();
  await expectText(preview).not.toContain('mermaid');
  expect(await preview.innerText()).not.toContain('123456789012');
  await button(exporting.getByRole('listitem').filter({ hasText: 'account' }), /^Unmask/).click();
  await expectText(preview).toContain('123456789012');
  await button(exporting, 'Mask again').click();
  await expectText(preview).toContain('us-east-1');
  await exporting.getByLabel('String to mask').fill('us-east-1');
  await button(exporting, 'Mask').click();
  await expectText(preview).not.toMatch(/us-east-1|123456789012/);
  await expectText(exporting.getByRole('list', { name: 'Masked by you' })).toMatch(/us-east-1 \d+ times/);

  const shown = await preview.locator('pre').textContent();
  expect(readFileSync(await saved(() => button(page, /Download|Save/).click()), 'utf8')).toBe(shown);

  await button(page, 'Export report').click();
  await button(exporting, 'Bundle').click();
  const bundle = await saved(() => button(page, /Download|Save/).click());

  const maintainer = (await openExplorer([bundle])).page;
  await expectText(headline(maintainer)).toContain('stream_arn');
  await expectCount(maintainer.locator('[data-look=missed]')).toBe(1);
  await showPanel(maintainer, 'Values');
  await expectText(row(maintainer, 'stream_arn')).toMatch(/note 1[^]*arn:aws:dynamodb:masked-/);
  await expectCount(button(maintainer, /^Reveal/)).toBe(0);
  await showPanel(maintainer, 'Notes');
  await expectText(details(maintainer)).toContain('Seen twice.');
});

test('a draft of a note stays, with its subject', async () => {
  const { page } = await openExplorer([workdirOf('ledger-table-consumers')]);
  await drawn(page);
  await page.keyboard.press('n');
  const subject = await page.getByLabel('Subject').inputValue();
  await page.getByLabel('New note').fill('Half a thought');
  await showPanel(page, 'Values');
  await page.keyboard.press('Escape');
  await search(page, 'aws_iam_role.this');
  await page.getByRole('option').first().click();
  await showPanel(page, 'Notes');
  expect(await page.getByLabel('New note').inputValue()).toBe('Half a thought');
  expect(await page.getByLabel('Subject').inputValue()).toBe(subject);
});

test('runs are kept after their files have changed, and can be compared and erased', async () => {
  const workdir = copyOf('static-site-manifest');
  const { page } = await openExplorer([workdir]);
  const history = dialog(page, 'History');
  const runs = history.getByRole('listitem');
  await drawn(page);
  await page.keyboard.press('h');
  await expectCount(runs).toBe(1);
  await page.keyboard.press('Escape');

  for (const name of ['apply.txt', 'debug.log', 'plan.txt', 'plan.json', 'tfplan', 'terraform.tfstate']) {
    rmSync(join(workdir, name));
  }
  await button(page, 'Reload').click();
  await expectText(headline(page)).toContain('7 resources');

  await page.getByTitle(/^Runs of/).click();
  await button(page, 'Compare or erase runs…').click();
  await expectCount(runs).toBe(2);
  for (const box of await history.getByRole('checkbox').all()) await box.check();
  await expectAccessible(page);
  await button(history, 'Compare').click();
  await expectText(dialog(page, 'Compare two runs')).toMatch(/findings that have gone\s+local_file\.manifest[^]*etag/i);
  await button(page, 'Close').click();

  await button(runs.filter({ hasText: '1 finding' }), 'Open').click();
  await expectText(headline(page)).toContain('etag');
  await expectText(page.getByRole('banner')).toContain('kept copy');

  await page.keyboard.press('h');
  await button(runs.first(), 'Erase this run').click();
  await button(history, 'Erase for good').click();
  await expectCount(runs).toBe(1);
  await button(history, /^Erase all runs/).click();
  await button(history, 'Erase for good').click();
  await expectText(history).toContain('No runs are kept');
});
