import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { IS_DESKTOP, openExplorer } from '../../support/browser.ts';
import { copyOf, scratch, TWO_UNITS, workdirOf } from '../../support/cases.ts';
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
  options,
} from '../../support/page.ts';

const LEDGER = workdirOf('ledger-table-consumers');

test('the start screen opens the example, a folder, files, a paste and what was recent', async () => {
  const { page, choose } = await openExplorer([]);
  const home = () => button(page, 'Start screen').click();

  await button(page, /^See the example/).click();
  await expectText(page.getByRole('list', { name: 'Findings' })).toContain('aws_ssm_parameter.flags.version');

  await home();
  await choose([LEDGER], () => button(page, /^Open a folder/).click());
  await expectText(headline(page)).toContain('stream_arn');

  await home();
  await choose([join(LEDGER, 'terraform.tfstate')], () => button(page, /^Open files/).click());
  await expectCount(options(page, 'Resources')).toBe(5);

  await home();
  await button(page, /^Paste an error/).click();
  await dialog(page, 'Paste an error')
    .getByRole('textbox')
    .fill(readFileSync(join(LEDGER, 'apply.txt'), 'utf8'));
  await button(page, 'Explain').click();
  await expectText(page.getByRole('list', { name: 'Findings' })).toMatch(
    /aws_iam_role_policy\.this\.policy[^]*not settled/,
  );
  await expectText(details(page)).toMatch(/suspects[^]*what would settle it/i);

  await home();
  await expectAccessible(page);
  await button(page.getByRole('region', { name: 'Recent' }), /^feature-flags/).click();
  await expectText(page.getByRole('list', { name: 'Findings' })).toContain('aws_ssm_parameter.flags.version');
});

test('dropped files open, and what cannot be used is said so', async () => {
  const { page, choose } = await openExplorer([]);
  await choose([join(scratch({ 'notes.txt': 'milk, eggs' }), 'notes.txt')], () => button(page, /^Open files/).click());
  await expectText(page.getByRole('list', { name: 'Files' })).toMatch(/notes\.txt[^]*Seems to be/);

  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [LEDGER], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }
  await expectText(headline(page)).toContain('stream_arn');
});

test('a long load shows progress and can be cancelled', async () => {
  const { page, choose } = await openExplorer([]);
  const files = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`${i}.tf`, `locals { l${i} = 1 }`]));
  await choose([scratch(files)], () => button(page, /^Open a folder/).click());
  await dialog(page, 'Opening').getByRole('progressbar').waitFor();
  await page.keyboard.press('Escape');
  await expectCount(page.getByRole('dialog')).toBe(0);
  await expectText(headline(page)).toBe('Faultline');
  await expectCount(page.getByRole('alert')).toBe(0);
});

test('of several root modules or runs, the user chooses one', async () => {
  const root = (name: string) => `provider "null" {}\nresource "null_resource" "${name}" {}\n`;
  const state = (name: string) => readFileSync(join(workdirOf(name), 'terraform.tfstate'));
  const { page } = await openExplorer([
    scratch({
      'billing/main.tf': root('billing'),
      'billing/terraform.tfstate': state('billing-api-release'),
      'billing/terraform.tfstate.d/staging/terraform.tfstate': state('bastion-access-rules'),
      'ledger/main.tf': root('ledger'),
      'ledger/terraform.tfstate': state('ledger-table-consumers'),
    }),
  ]);
  await button(dialog(page, 'Choose a root module'), 'ledger').click();
  await expectText(options(page, 'Resources')).toContain('aws_dynamodb_table');
  await page.getByTitle(/^Runs of/).click();
  await button(page.getByRole('group', { name: 'Runs' }), 'billing').click();
  await expectText(options(page, 'Resources')).toContain('db_password');
  await page.getByTitle(/^Runs of/).click();
  await button(page.getByRole('group', { name: 'Runs' }), /^staging/).click();
  await expectText(options(page, 'Resources')).toContain('aws_security_group.bastion');
});

test('changed files offer a reload, a broken one shows its problem, and a dead engine is reported', async () => {
  const workdir = copyOf('static-site-manifest');
  const { page, killEngine } = await openExplorer([workdir]);
  await drawn(page);
  await goTo(page, 'Resources');
  await expectCount(options(page, 'Resources')).toBeGreaterThan(0);

  writeFileSync(join(workdir, 'plan.json'), readFileSync(join(workdir, 'plan.json')).subarray(0, 900));
  await button(page, 'Reload').click();
  await page.getByRole('img', { name: 'has problems' }).click();
  await expectText(page.getByRole('list', { name: 'Files' }).getByRole('listitem').first()).toMatch(
    /plan\.json[^]*cut/,
  );

  await killEngine();
  await expectText(page.getByRole('alert')).toContain('The analysis stopped');
  await button(page, 'Start it again').click();
  // In a browser the whole host is gone, and the page can only say so.
  if (IS_DESKTOP) await expectCount(page.getByRole('alert')).toBe(0);
  else await expectText(page.getByRole('alert')).toContain('no longer running');
});

test('the only root with a run opens under its name, and the other is offered with what it lacks', async () => {
  const dir = scratch({ 'prod/main.tf': '' });
  cpSync(workdirOf('api-config-rollout'), join(dir, 'staging'), { recursive: true });
  const { page } = await openExplorer([dir]);
  await page.getByTitle(/^Runs of .*\/staging$/).click();
  await expectText(page.getByRole('group', { name: 'Runs' })).toMatch(/prod\s+No state, plan or output\s+staging/);
});

test("choosing another unit's finding shows that unit's run", async () => {
  const { page } = await openExplorer([TWO_UNITS]);
  await expectText(page.getByTitle(/^Runs of/)).toContain('live/antwerp');
  await expectText(page.getByRole('list', { name: 'Findings' })).toMatch(/live\/antwerp[^]*live\/gdansk/);
  await button(page.getByRole('list', { name: 'Findings' }), /aws_iam_user/)
    .first()
    .click();
  await expectText(page.getByTitle(/^Runs of/)).toContain('live/gdansk');
  await expectText(headline(page)).toContain('[live/gdansk]');
  await drawn(page);
});
