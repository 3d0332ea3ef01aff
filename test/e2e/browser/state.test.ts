import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openExplorer } from '../../support/browser.ts';
import { scratch } from '../../support/cases.ts';
import { stateText } from '../../support/diagnose.ts';
import {
  button,
  details,
  dialog,
  drawn,
  expectAccessible,
  expectCount,
  expectText,
  options,
} from '../../support/page.ts';

const SECRET = 'Quartz-Heron-5521';
const HOSTS = {
  'a_host.web': { id: 'h-1', size: 16, tags: { Team: 'shop' }, note: '=1+1' },
  'a_host.db': { id: 'h-2', size: 128, tags: { Team: 'shop' }, password: SECRET },
  'a_host.mail': { id: 'h-3', size: 8, tags: { Team: 'office' } },
  'a_zone.main': { id: 'z-1' },
};

async function openState(files = {}) {
  const directory = scratch({ 'terraform.tfstate': stateText(2, HOSTS), ...files });
  return openExplorer([directory], { viewport: { width: 1024, height: 700 } });
}

async function addCondition(page, attribute: string, test: string, value: string) {
  await button(page, "Filter by an attribute's value").click();
  await page.keyboard.type(attribute);
  await page.getByLabel('Test', { exact: true }).selectOption(test);
  await page.getByLabel('Value', { exact: true }).fill(value);
  await page.keyboard.press('Enter');
}

test('a state is filtered by a value, shown as a table, sorted and copied', async () => {
  const { page, copied } = await openState();
  const rows = options(page, 'Table of resources');
  await addCondition(page, 'tags.Team', 'is', 'shop');
  await expectCount(options(page, 'Resources')).toBe(2);

  await button(page, 'Table').click();
  for (const name of ['size', 'note', 'password']) await page.getByRole('checkbox', { name }).check();
  await button(page, 'Remove the column id').click();
  await button(page, 'size').click();
  await button(page, 'size ascending').click();
  await expectText(rows).toMatch(/^a_host\.db\s+shop\s+128\s+masked-\w+\s+a_host\.web\s+shop\s+16\s+=1\+1\s*$/);
  await expectAccessible(page);

  await button(page, 'Copy all').click();
  await button(page, 'The table as CSV').click();
  await expect
    .poll(copied)
    .toMatch(
      /^"address","tags.Team","size","note","password"\s+"a_host.db","shop","128","","masked-\w+"\s+"a_host.web","shop","16","'=1\+1",""\s+$/,
    );

  await page.getByRole('listbox', { name: 'Table of resources' }).press('ArrowDown');
  await button(details(page), 'Copy').click();
  await button(page, 'An import block').click();
  await expect.poll(copied).toContain('import {\n  to = a_host.db\n  id = "h-2"\n}');

  await button(details(page), /^What reads/).click();
  await drawn(page);
  await page.goBack();
  await expectCount(rows).toBe(2);
});

test('a condition confirms no guess at a secret', async () => {
  const { page } = await openState();
  await addCondition(page, 'password', 'is', SECRET);
  await button(page, 'Clear the filter').click();
  await expectCount(options(page, 'Resources')).toBe(4);
});

const EARLIER = {
  'a_host.web': HOSTS['a_host.web'],
  'a_host.db': { ...HOSTS['a_host.db'], size: 64, password: 'Amber-Falcon-7730' },
  'a_host.old': { id: 'h-0' },
  'a_zone.main': HOSTS['a_zone.main'],
};

test('a state is compared with its backup, secrets masked', async () => {
  const { page } = await openState({ 'terraform.tfstate.backup': stateText(1, EARLIER) });
  await button(page, 'Compare states').click();
  const comparison = dialog(page, 'Compare two states');
  const differences = comparison.getByRole('list', { name: 'Differences' });
  await expectText(comparison.getByRole('status')).toBe('1 added, 1 removed, 1 changed');
  await expectText(differences).toMatch(
    /a_host\.db\s+changed\s+password\s+"masked-\w+"\s+"masked-\w+"\s+size\s+64\s+128/,
  );
  await expectText(differences).toMatch(/a_host\.mail\s+added[^]*a_host\.old\s+removed/);
  expect(await page.content()).not.toMatch(/Heron|Falcon/);
  await expectAccessible(page);

  await comparison.getByLabel('Filter by address or change').fill('removed');
  await expectText(differences).toMatch(/^a_host\.old\s+removed$/);
  await comparison
    .getByRole('combobox', { name: /^From/ })
    .selectOption(await comparison.getByRole('combobox', { name: /^To/ }).inputValue());
  await comparison.getByText('Both hold the same').waitFor();
});

test('two unrelated states that are opened together can be compared', async () => {
  const directory = scratch({
    'staging.json': stateText(7, EARLIER).replace('"one"', '"two"'),
    'prod.json': stateText(2, HOSTS),
  });
  const { page } = await openExplorer(['staging.json', 'prod.json'].map((name) => join(directory, name)));
  await button(page, 'Compare states').click();
  await expectText(dialog(page, 'Compare two states').getByRole('status')).toBe('1 added, 1 removed, 1 changed');
});
