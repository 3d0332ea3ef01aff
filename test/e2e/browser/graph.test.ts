import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { contains } from '../../../shared/graph/layout/geometry.ts';
import { stateOf, upTo } from '../../unit/graph/support.ts';
import { openExplorer } from '../../support/browser.ts';
import { workdirOf } from '../../support/cases.ts';
import { PROJECT } from '../../support/host.ts';
import {
  goTo,
  search,
  button,
  details,
  drawn,
  expectAccessible,
  expectCount,
  expectText,
  headline,
} from '../../support/page.ts';

const TABLE = 'module.ledger.aws_dynamodb_table.this';
const POLICY = 'module.auditor.aws_iam_role_policy.this';

async function show(path: string) {
  const { page } = await openExplorer([path]);
  await drawn(page);
  return page;
}

const pane = (page: Page) => page.getByRole('application', { name: 'Graph' });
const cards = (page: Page) => pane(page).locator('[data-address]');
const card = (page: Page, address: string) => pane(page).locator(`[data-address=${JSON.stringify(address)}]`);
const port = (page: Page, address: string, attribute: string) =>
  card(page, address).locator(`[data-attribute="${attribute}"]`);
const choose = (page: Page, group: string, name: string) =>
  button(page.getByRole('group', { name: group }), name).click();
const expectContent = (locator) => expect.poll(() => locator.textContent());
const expectCurrent = (page: Page) =>
  expect.poll(() => pane(page).locator('[aria-current]').getAttribute('aria-label'));

test('a failure opens on its fault line, which leads to its expressions, and the scopes widen it', async () => {
  const page = await show(workdirOf('ledger-table-consumers'));
  const faultLine = page.locator(`[data-look=missed][data-from="${TABLE}.stream_arn"][data-to="${POLICY}.policy"]`);
  const [from, line, to] = await Promise.all(
    [port(page, TABLE, 'stream_arn'), faultLine.locator('.line'), port(page, POLICY, 'policy')].map((part) =>
      part.boundingBox(),
    ),
  );
  expect(Math.abs(line.x - (from.x + from.width))).toBeLessThan(10);
  expect(Math.abs(line.x + line.width - to.x)).toBeLessThan(10);
  await expectContent(port(page, TABLE, 'stream_arn')).toMatch(
    /starts here.*planned.*"".*after apply.*arn:aws:dynamodb/s,
  );
  await expectContent(port(page, POLICY, 'policy')).toContain('fails here');
  await expectText(page.getByRole('list', { name: 'Legend' })).toContain('should have been unknown');

  await faultLine.click();
  await expectText(details(page)).toContain('local.ledger_arns');
  for (const [scope, count] of [
    ['Neighbours', 3],
    ['Everything', 5],
    ['Path', 2],
  ] as const) {
    await choose(page, 'Scope', scope);
    await expectCount(cards(page)).toBe(count);
    await expectCount(faultLine).toBe(1);
  }
});

test('the stages show an unknown, and what it became', async () => {
  const page = await show(workdirOf('billing-api-release'));
  const reader = port(page, 'null_resource.restart', 'triggers.settings');
  const stroke = () =>
    page
      .locator('[data-look=unknown] .line')
      .evaluate((line) => `${getComputedStyle(line).stroke} ${getComputedStyle(line).strokeDasharray}`);
  const strokes = new Set();
  for (const [stage, value] of [
    ['Before', '"1"'],
    ['Planned', '(known after apply)'],
    ['After apply', '"2"'],
  ]) {
    await choose(page, 'Stage', stage);
    await expectContent(reader).toContain(value);
    strokes.add(await stroke());
  }
  expect(strokes.size).toBe(3);
  await expectText(page.getByRole('list', { name: 'Legend' })).toContain('became known');
});

test('the three questions are answered on the graph', async () => {
  const page = await show(workdirOf('ecs-worker-rename-with-scaling-alarm'));
  await port(page, 'aws_appautoscaling_policy.shrink', 'resource_id').click();
  await button(details(page), 'Why is resource_id unknown?').click();
  await expectText(headline(page)).toContain('comes from random_id.service.hex');
  await expectContent(port(page, 'random_id.service', 'keepers.generation')).toContain('root');

  await port(page, 'aws_ecs_service.worker', 'name').click();
  await button(details(page), 'Why is it replaced?').click();
  await expectText(headline(page)).toContain('because random_id.service.keepers.generation changes');
  await expectCount(cards(page)).toBe(2);

  await button(details(page), 'What reads name?').click();
  await expectText(headline(page)).toContain('is read by aws_appautoscaling_target.worker.resource_id');
  await expectCount(cards(page)).toBe(3);
});

test('arrows follow edges, Enter opens one, and pointing at a card dims the rest', async () => {
  const page = await show(workdirOf('ecs-worker-rename-with-scaling-alarm'));
  for (const [key, name] of [
    ['ArrowRight', /^aws_cloudwatch_metric_alarm.backlog_empty.alarm_actions, fails here/],
    ['ArrowLeft', /^aws_appautoscaling_policy.shrink.arn, starts here/],
    ['ArrowUp', /^aws_appautoscaling_policy.shrink.resource_id/],
    ['ArrowLeft', /^aws_appautoscaling_target.worker.resource_id/],
  ] as const) {
    await pane(page).press(key);
    await expectCurrent(page).toMatch(name);
  }
  await details(page).getByRole('heading', { name: 'aws_appautoscaling_target.worker' }).waitFor();
  await pane(page).press('Enter');
  await expectText(details(page)).toContain('${aws_appautoscaling_target.worker.resource_id}');

  await port(page, 'aws_appautoscaling_target.worker', 'resource_id').hover();
  const opacity = (look) =>
    page.locator(`[data-look=${look}]`).evaluate((edge) => Number(getComputedStyle(edge).opacity));
  await expect.poll(() => opacity('missed')).toBeLessThan(0.5);
  expect(await opacity('unknown')).toBe(1);
});

test('a group closes to its counts and opens again, while the selection stays in place', async () => {
  const page = await show(workdirOf('shard-settings-rollout'));
  await choose(page, 'Scope', 'Everything');
  await expectCount(cards(page)).toBe(10);
  const selected = card(page, 'aws_ssm_parameter.shard[1]');
  const placeOf = async () =>
    Object.values(await selected.boundingBox())
      .slice(0, 2)
      .map(Math.round);
  const before = await placeOf();

  await button(pane(page), 'terraform_data.node').click();
  const closed = card(page, 'terraform_data.node').getByRole('button', { name: /3 resources, 3 update, 1 finding/ });
  await closed.waitFor();
  await expectCount(page.locator('[data-look=missed]')).toBe(1);
  expect(await placeOf()).toEqual(before);
  await expectAccessible(page);

  await pane(page).press('ArrowRight');
  await pane(page).press('ArrowUp');
  await pane(page).press('Space');
  await expectCount(cards(page)).toBe(10);
});

test('a large graph is painted from afar, drawn from near, and steered by its minimap', async () => {
  const page = await show(stateOf([[undefined, 'many', upTo(2000)]]));
  await card(page, 'demo_item.many').click();
  await page.locator('[data-minimap]').waitFor();
  const drawnIds = () => cards(page).evaluateAll((all) => all.map((one) => one.getAttribute('data-address')));
  expect(await drawnIds()).toContain('demo_item.many[0]');
  expect((await drawnIds()).length).toBeLessThan(400);

  await page.locator('[data-minimap]').click();
  await expect.poll(drawnIds).not.toContain('demo_item.many[0]');
  expect(await drawnIds()).not.toEqual([]);

  await button(page, 'Fit to window').click();
  await expectCount(cards(page)).toBe(0);
  await expectCount(page.locator('[data-minimap]')).toBe(0);
  const isPainted = (canvas) =>
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  expect(await pane(page).locator('canvas').evaluate(isPainted)).toBe(true);

  await pane(page).press('ArrowDown');
  await expectCurrent(page).toBe('demo_item.many[0]');
  await expect.poll(async () => (await drawnIds()).length).toBeGreaterThan(10);
});

const EXAMPLE = join(PROJECT, 'examples/feature-flags');
const SMALL = { viewport: { width: 1024, height: 700 } };
const transform = (page: Page) => page.locator('.sheet').evaluate((sheet) => sheet.style.transform);

/** Ten modules of forty resources, each waiting for the one before. */
const estate = () =>
  stateOf(
    upTo(10).flatMap((i) =>
      upTo(4).map((j): Parameters<typeof stateOf>[0][0] => [
        `module.part${i}`,
        `item${j}`,
        upTo(10),
        i > 0 ? [`module.part${i - 1}.demo_item.item0`] : [],
      ]),
    ),
  );

test('in a small window no text opens under 11 px, and the origin is in sight', async () => {
  const { page } = await openExplorer([EXAMPLE], SMALL);
  await drawn(page);
  const sizes = await pane(page)
    .locator('text')
    .evaluateAll((all: SVGTextElement[]) =>
      all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a),
    );
  expect(Math.min(...sizes)).toBe(11);
  const [outer, inner] = [
    await pane(page).boundingBox(),
    await port(page, 'aws_ssm_parameter.flags', 'version').boundingBox(),
  ];
  expect(contains(outer, inner)).toBe(true);
});

test('a large run opens on its modules with their counts, and the keys go into one and out again', async () => {
  const { page } = await openExplorer([estate()], SMALL);
  await drawn(page);
  await expectCount(cards(page).filter({ hasText: '40 resources' })).toBe(10);
  const outer = await pane(page).boundingBox();
  const boxes = await Promise.all((await cards(page).all()).map((one) => one.boundingBox()));
  expect(boxes.filter((box) => contains(outer, box)).length).toBeGreaterThanOrEqual(8);

  await page.keyboard.press('g');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expectCurrent(page).toMatch(/^module.part0.demo_item.item\d, 10 resources/);
  await page.keyboard.press('Shift+Space');
  await expectCurrent(page).toBe('module.part0, 40 resources');
});

test('Back finds the graph as it was left', async () => {
  const page = await show(EXAMPLE);
  await page.keyboard.press('+');
  await page.keyboard.press('+');
  const left = await transform(page);
  expect(left).toContain('scale(1.69)');
  await goTo(page, 'Evidence');
  await button(page, 'Back').click();
  await drawn(page);
  expect(await transform(page)).toBe(left);

  await search(page, 'local_file.env');
  await page
    .getByRole('option', { name: /^local_file.env/ })
    .first()
    .click();
  await expectText(headline(page)).toContain('with what it reads');
  await drawn(page);
  await button(page, 'Back').click();
  await expectCurrent(page).toMatch(/^aws_ssm_parameter.flags.version/);
  await drawn(page);
  expect(await transform(page)).toBe(left);
});

test('from afar titles have one size and name their modules, and a click anywhere opens a closed group', async () => {
  const page = await show(workdirOf('ledger-table-consumers'));
  await choose(page, 'Scope', 'Everything');
  await expectCount(cards(page)).toBe(5);
  await button(pane(page), 'module.auditor').dispatchEvent('click');
  await card(page, 'module.auditor').waitFor();
  for (let presses = 0; presses < 4; presses++) await page.keyboard.press('-');
  await card(page, 'module.auditor').locator('.afar').waitFor();
  await port(page, 'module.auditor', 'policy').dispatchEvent('click');
  await expectCount(cards(page)).toBe(5);

  const titles = pane(page).locator('.afar text:first-of-type');
  expect(await titles.allTextContents()).toEqual(expect.arrayContaining(['▲ ledger.this', '✕ auditor.this']));
  const sizes = await titles.evaluateAll((all) => all.map((one) => one.getAttribute('font-size')));
  expect(new Set(sizes).size).toBe(1);
});

test('the keys reach every edge of an attribute', async () => {
  const page = await show(EXAMPLE);
  const reached = new Set();
  for (const key of ['ArrowRight', 'Shift+ArrowDown', 'Shift+ArrowDown']) {
    await pane(page).press(key);
    reached.add(await pane(page).locator('.card.selected').getAttribute('data-address'));
  }
  expect(reached.size).toBe(3);
});
