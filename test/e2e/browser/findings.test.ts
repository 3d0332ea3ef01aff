import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openExplorer } from '../../support/browser.ts';
import { copyOf, scratch, workdirOf } from '../../support/cases.ts';
import { planText } from '../../support/diagnose.ts';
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
  row,
  showPanel,
} from '../../support/page.ts';

const ORIGIN = 'module.ledger.aws_dynamodb_table.this.stream_arn';
const VICTIM = 'module.auditor.aws_iam_role_policy.this.policy';

test('a failed apply opens on its answer, and leads to the values, the source, the log and a report', async () => {
  const { page, saved, copied } = await openExplorer([workdirOf('ledger-table-consumers')]);
  const faultLine = page.locator(`[data-look=missed][data-from="${ORIGIN}"][data-to="${VICTIM}"]`);
  await expectCount(faultLine).toBe(1);
  await expectText(headline(page)).toContain('stream_arn');
  await expectText(details(page).getByRole('list', { name: 'Path' })).toMatch(
    /stream_arn\s+starts here[^]*local\.ledger_arns[^]*policy\s+fails here/,
  );
  await expectText(details(page)).toMatch(
    /why it is confirmed[^]*whose bug it is\s+This starts in the provider hashicorp\/aws/i,
  );
  await expectAccessible(page);

  const situation = page.getByRole('region', { name: 'What to do now' });
  await button(situation, 'Copy command').first().click();
  await expect.poll(copied).toBe(await situation.locator('li code').first().innerText());

  await showPanel(page, 'Values');
  await expectText(details(page).getByRole('columnheader')).toMatch(/before[^]*planned[^]*after apply/i);
  await expectText(row(page, 'stream_arn').getByRole('cell')).toMatch(/^""\s+""\s+"arn:aws:dynamodb:.*\/stream\/.*"/);
  await expectAccessible(page);

  await showPanel(page, 'Source');
  await expectText(details(page).locator('[aria-current=location]')).toContain('resource "aws_dynamodb_table" "this"');
  await expectCount(details(page).locator('[aria-current=location] [style*=color]')).toBeGreaterThan(1);
  await showPanel(page, 'Log records');
  await expectText(options(page, 'Log records')).toContain('aws_dynamodb_table.this');

  await faultLine.dispatchEvent('click');
  await expectText(details(page).getByRole('list', { name: 'Expressions' })).toMatch(
    /output\.feed[^]*compact\([^]*var\.resources[^]*jsonencode/,
  );
  await button(details(page), /^main\.tf:\d+$/)
    .first()
    .click();
  await expectText(dialog(page, /^main\.tf/).locator('[aria-current=location]')).toContain('ledger_arns');
  await page.keyboard.press('Escape');

  await button(page, 'Export report').click();
  const report = readFileSync(await saved(() => button(page, /Download|Save/).click()), 'utf8');
  expect(report).toContain(ORIGIN);
});

test('the keyboard widens the graph, switches the stage, follows edges, and goes back and forward', async () => {
  const { page } = await openExplorer([workdirOf('ledger-table-consumers')]);
  const pressed = (group: string) => page.getByRole('group', { name: group }).getByRole('button', { pressed: true });
  await drawn(page);
  await expectCount(page.locator('[data-is=instance]')).toBe(2);

  for (const scope of ['Neighbours', 'Changes', 'Everything']) {
    await page.keyboard.press('w');
    await expectText(pressed('Scope')).toBe(scope);
  }
  await expectCount(page.locator('[data-is=instance]')).toBe(5);
  await page.keyboard.press('[');
  await expectText(pressed('Scope')).toBe('Changes');
  await button(page, 'Forward').click();
  await expectText(pressed('Scope')).toBe('Everything');

  await page.keyboard.press('a');
  await expectText(pressed('Stage')).toBe('After apply');
  await expectCount(page.locator('svg[data-stage=actual]')).toBe(1);

  await drawn(page);
  await page.getByRole('application', { name: 'Graph' }).press('ArrowRight');
  await expectText(details(page).getByRole('heading')).toBe('module.auditor.aws_iam_role_policy.this');

  await page.reload();
  await expectText(details(page).getByRole('heading')).toBe('module.auditor.aws_iam_role_policy.this');
  await expectText(pressed('Scope')).toBe('Everything');

  await page.keyboard.press('?');
  await expectText(dialog(page, 'Keyboard shortcuts')).toMatch(/Widen the graph\s+W/);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('go to evid');
  await page.keyboard.press('Enter');
  await expectText(page.getByRole('list', { name: 'Files' })).toMatch(/plan\.json\s+plan as JSON\s+Gave/);
});

test('a plan that is not applied shows its risks', async () => {
  const unapplied = copyOf('static-site-manifest', (path) => !/apply|replan|debug|tfstate/.test(path));
  const { page } = await openExplorer([unapplied]);
  await button(page, /likely risk/).click();
  await expectText(page.getByRole('list', { name: 'Risks' })).toContain('etag');
  await expectText(headline(page)).toContain('likely to change');
  await expectText(details(page)).toMatch(/would fail\s+local_file\.manifest[^]*the way around/i);
  await expectCount(page.locator('[data-address="local_file.manifest"]')).toBe(1);
});

test('risks are listed by block, under the counts of what the plan does', async () => {
  const size = ['~ size = 1 -> 2'];
  const dir = scratch({
    'main.tf': 'resource "x_db" "d" {\n count = 3\n size = 2\n}\nresource "x_app" "a" { on = x_db.d[*].revision }',
    'plan.txt': planText({ 'x_db.d[0]': size, 'x_db.d[1]': size, 'x_db.d[2]': size }),
  });
  const { page } = await openExplorer([dir]);
  await button(page, '1 possible risk').click();
  const risks = page.getByRole('list', { name: 'Risks' });
  await expectCount(risks.locator('> li')).toBe(1);
  await expectText(risks).toMatch(/x_db\.d\.revision\s+3 instances/);
  await expectText(page.locator('body')).toContain('3 to update');
  await risks.getByRole('button', { name: 'x_db.d[2]' }).click();
  await expectText(headline(page)).toContain('x_db.d[2].revision is planned as unchanged, but may change');
});

test('a healthy apply says that nothing is wrong, and a state alone that it cannot tell', async () => {
  const healthy = await openExplorer([workdirOf('billing-api-release')]);
  await goTo(healthy.page, 'Findings');
  await expectText(healthy.page.getByRole('complementary')).toContain('Nothing wrong');

  const { page } = await openExplorer([`${workdirOf('billing-api-release')}/terraform.tfstate`]);
  await expectCount(page.locator('[data-is=instance]')).toBe(6);
  await goTo(page, 'Findings');
  await expectText(page.getByRole('complementary')).toContain('Too little evidence');
  await button(page, 'See what is missing').click();
  await expectText(page.getByRole('list', { name: 'Missing evidence' })).toContain('terraform');
  await expectAccessible(page);
  await goTo(page, 'Log');
  await expectText(page.getByRole('main')).toContain('No debug log');
});

test('an ordinary error says what failed, where, and what to write', async () => {
  const error = [
    'Error: creating IAM Role (deploy): EntityAlreadyExists: Role with name deploy already exists.',
    '',
    '  with aws_iam_role.deploy,',
    '  on main.tf line 1, in resource "aws_iam_role" "deploy":',
    '   1: resource "aws_iam_role" "deploy" {',
  ];
  const dir = scratch({
    'main.tf': 'resource "aws_iam_role" "deploy" {\n  name = "deploy"\n}\n',
    'apply.txt': `aws_iam_role.deploy: Creating...\n\n${error.join('\n')}\n`,
  });
  const { page, copied } = await openExplorer([dir]);
  const errors = page.getByRole('list', { name: 'Errors' });
  await expectText(errors).toMatch(/aws_iam_role.deploy could not be created[^]*main.tf:1[^]*EntityAlreadyExists/);
  await button(errors, 'Copy the new lines').click();
  await expect.poll(copied).toContain('id = "deploy"');
  await expectAccessible(page);
});
