import { expect, test } from 'vitest';
import { blocksOf, consoleOf, debugLogOf, requestLogOf, streamOf, type Step } from '../../support/applies.ts';
import { openExplorer } from '../../support/browser.ts';
import { copyOf, scratch } from '../../support/cases.ts';
import { isConfiguration } from '../../support/diagnose.ts';
import {
  button,
  details,
  expectAccessible,
  expectCount,
  expectText,
  goTo,
  headline,
  options,
} from '../../support/page.ts';

const ESTATE = blocksOf({
  'a_net.main': '',
  'a_db.main': 'net = a_net.main.id',
  'a_queue.jobs': '',
  'a_app.web': 'db = a_db.main.id',
  'a_dns.web': 'net = a_net.main.id\n  depends_on = [a_db.main]',
});
const STEPS: Step[] = [
  ['a_net.main', 0, 5],
  ['a_queue.jobs', 0, 30],
  ['a_db.main', 5, 45],
  ['a_app.web', 45, 55],
  ['a_dns.web', 45, 60],
];

async function openTimeline(files: Record<string, string>) {
  const explorer = await openExplorer([scratch({ 'main.tf': ESTATE, ...files })], {
    viewport: { width: 1024, height: 700 },
  });
  await goTo(explorer.page, 'Timeline');
  const rows = options(explorer.page, 'Operations');
  return { ...explorer, rows, selected: rows.and(explorer.page.locator('[aria-selected=true]')) };
}

test('the keys follow the critical path, and Back returns to the bar', async () => {
  const { page, rows, selected } = await openTimeline({ 'apply.json': streamOf(STEPS) });
  await expectText(headline(page)).toBe('The apply took 1m00s. Its slowest chain has 3 operations.');
  await expectCount(rows).toBe(5);

  const [net, db] = await Promise.all([0, 2].map((at) => rows.nth(at).locator('.ran').boundingBox()));
  expect(db.x).toBeCloseTo(net.x + net.width, 0);
  expect(db.width / net.width).toBeCloseTo(8, 1);

  await page.getByRole('listbox', { name: 'Operations' }).focus();
  for (const [key, address] of [
    ['ArrowDown', 'a_net.main'],
    ['ArrowRight', 'a_db.main'],
    ['ArrowRight', 'a_dns.web'],
  ]) {
    await page.keyboard.press(key);
    await expectText(selected).toContain(address);
  }
  await expectText(details(page)).toMatch(/a_dns\.web\.depends_on held it back for 40s[^]*main\.tf:15/);
  await expectAccessible(page);

  await page.keyboard.press('ArrowLeft');
  await expectText(details(page)).toContain('It began 5s into the apply, and took 40s.');
  await page.keyboard.press('+');
  await expect
    .poll(async () => (await rows.nth(2).locator('.ran').boundingBox()).width)
    .toBeGreaterThan(db.width * 1.2);
  await page.keyboard.press('Enter');
  await button(details(page), /^What reads/).waitFor();
  await page.goBack();
  await expectText(selected).toContain('a_db.main');
});

test('a failure shows what was running, and what never started', async () => {
  const steps: Step[] = [STEPS[0], STEPS[1], ['a_db.main', 5, 12, 'create', true]];
  const { page, rows } = await openTimeline({ 'apply.json': streamOf(steps, ['a_app.web', 'a_dns.web']) });
  await button(page, 'Failed 1').click();
  await expectText(rows).toMatch(/^[^a]*a_db\.main\s+failed\s+7s$/);
  await rows.click();
  await expectText(details(page)).toMatch(
    /Running as it failed, at 12s\s+a_queue\.jobs\s+Never started because of it\s+a_app\.web\s+a_dns\.web/i,
  );
  await button(details(page), 'a_dns.web').click();
  await expectText(details(page)).toMatch(/never started\s+It had to wait for one that failed: a_db\.main/);
  await expectCount(rows).toBe(5);
});

test('a bar leads to its requests, with retries and throttling marked', async () => {
  const steps = [STEPS[0], STEPS[2]];
  const stored = (type, dependencies) => ({
    mode: 'managed',
    type,
    name: 'main',
    instances: [{ attributes: {}, dependencies }],
  });
  const { page, rows } = await openTimeline({
    'apply.txt': consoleOf(steps),
    'terraform.tfstate': JSON.stringify({
      version: 4,
      serial: 1,
      lineage: 'one',
      resources: [stored('a_net', []), stored('a_db', ['a_net.main'])],
    }),
    'debug.log':
      debugLogOf(steps) +
      requestLogOf([
        [6, 'POST /databases', '{"size":"large"}'],
        [7, 429, '{}'],
        [20, 'POST /databases', '{"size":"large"}'],
        [44, 201, '{}'],
      ]),
  });
  await button(page, 'Retried 1').click();
  await expectText(rows).toMatch(/a_db\.main\s+1 retry\s+throttled/);
  await rows.click();
  await expectText(options(page, 'Log records')).toMatch(
    /request[^]*response 429\s+throttled[^]*request\s+retry[^]*response 201/,
  );
  await button(details(page), 'Log records').click();
  await expectText(options(page, 'Log records').first()).toContain('applying the planned Create change');
});

test('plain output says that its starts are estimates, and a kept run has the same timeline', async () => {
  const { page, home, close } = await openTimeline({ 'apply.txt': consoleOf(STEPS) });
  await page.getByText('The starts are estimates').waitFor();
  await close();

  const again = (await openExplorer([], { home })).page;
  await again.keyboard.press('h');
  await button(again.getByRole('dialog'), /^Open/).last().click();
  await goTo(again, 'Timeline');
  await expectText(headline(again)).toContain('The apply took about 1m00s');
  await expectCount(options(again, 'Operations')).toBe(5);
});

test('5,000 operations open on their modules, and only the rows on screen are drawn', async () => {
  const steps = Array.from({ length: 5000 }, (_, i): Step => {
    const wave = Math.floor(i / 10);
    return [`module.team[${Math.floor(i / 100)}].a_x.y[${i % 100}]`, 2 * wave, 2 * wave + 2];
  });
  const { page, rows, selected } = await openTimeline({ 'apply.json': streamOf(steps) });
  await expectText(rows.nth(1)).toMatch(/^\[0\]\.a_x\.y\s+100\s+20s$/);
  expect(await rows.first().getAttribute('aria-setsize')).toBe('51');

  await page.getByRole('listbox', { name: 'Operations' }).focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
  await expect.poll(() => rows.first().getAttribute('aria-setsize')).toBe('151');
  await page.keyboard.press('ArrowDown');
  await expectText(selected).toContain('[0]');
  expect(await rows.count()).toBeLessThan(30);

  await page.getByLabel('Filter by address').fill('team[49] y[99]');
  await expectText(rows).toContain('module.team[49].a_x.y[99]');
});

test('files that show no operation have no timeline, and say so', async () => {
  const { page } = await openExplorer([
    copyOf('static-site-manifest', (path) => isConfiguration(path) || path === 'terraform.tfstate'),
  ]);
  await goTo(page, 'Timeline');
  await page.getByText('These files show no operation').waitFor();
});
