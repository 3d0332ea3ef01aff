// The explorer's rows: the loopback host, driven in headless Chromium. CHROMIUM names a browser other than Playwright's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { BIN, freshHome, median, report, reportRatio, SMALL_HEAP } from './measure.js';

const DRAWN = '[aria-busy=false] > .graph[aria-busy=false]';
const PATIENCE_MS = 30 * 60_000;

/** Gives `use` the page once it shows the fault line, and how long that took from the start of the command. */
async function exploring(directory, flags, use) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(PATIENCE_MS);
  const start = performance.now();
  const host = spawn(process.execPath, [...flags, BIN, 'open', directory, '--no-launch'], {
    env: freshHome(),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [greeting] = await once(createInterface(host.stdout), 'line');
    await page.goto(/http:\S+/.exec(greeting)[0]);
    await appearance(page, `${DRAWN} .card`);
    return await use(page, performance.now() - start);
  } finally {
    host.kill('SIGINT');
    await Promise.all([once(host, 'exit'), browser.close()]);
  }
}

/** The page's time at the first frame that has the element. Playwright's own waiting looks too seldom. */
async function appearance(page, selector, text = '') {
  const found = await page.waitForFunction(
    ([selector, text]) =>
      [...document.querySelectorAll(selector)].some(({ textContent }) => textContent.includes(text)) &&
      performance.now(),
    [selector, text],
  );
  return found.jsonValue();
}

/** From the action's click or input to its result on the screen. */
async function answerTime(page, action, selector, text) {
  const input = await page.evaluateHandle(() => {
    const seen = {};
    for (const type of ['click', 'input'])
      addEventListener(type, ({ timeStamp }) => (seen.at ??= timeStamp), { capture: true, once: true });
    return seen;
  });
  const [shown] = await Promise.all([appearance(page, selector, text), action()]);
  return shown - (await input.jsonValue()).at;
}

/** The run's entry among those in the history, which it gets once the working database is filled. */
const keptRun = (page) => page.locator('[aria-label=Runs] button', { hasText: '· kept' });

export async function launch(directory, diagnoseMs) {
  const rounds = [];
  const reopening = async (page, ms) => {
    await page.locator('button[title^="Runs of"]').click();
    await keptRun(page).waitFor();
    const reopened = `body:has(button[title^="Runs of"] [style]) ${DRAWN} .card`;
    return [ms, await answerTime(page, () => keptRun(page).click(), reopened)];
  };
  while (rounds.length < 3) rounds.push(await exploring(directory, [], reopening));
  const [opened, reopened] = [0, 1].map((i) => median(rounds.map((round) => round[i])));
  reportRatio('explorer, launch to fault line', [opened, diagnoseMs], 1.3, 'diagnose');
  reportRatio('explorer, reopening the kept run', [reopened, opened], 0.25, 'the launch');
}

async function reportAnswers(what, measure) {
  const times = [];
  for (const tenant of [10, 11, 12, 13, 14]) times.push(await measure(`t${tenant}`));
  const figure = `${median(times).toFixed(0)} ms, at worst ${Math.max(...times).toFixed(0)}`;
  report(`explorer, ${what}`, figure, '100 ms', median(times) <= 100);
}

/** Counts frames for two seconds each of dragging and of turning the wheel, with an event before every frame. */
async function reportFrames(page) {
  for (const gesture of ['pan', 'zoom']) {
    const rate = await page.getByRole('application').evaluate(async (pane, gesture) => {
      const { x, y, width, height } = pane.getBoundingClientRect();
      const at = (shift) => ({ clientX: x + width / 2 + shift, clientY: y + height / 2, bubbles: true, view: window });
      const mouse = (type, shift) => pane.dispatchEvent(new MouseEvent(type, at(shift)));
      const sheet = pane.querySelector('.sheet');
      const [start, transforms] = [performance.now(), new Set()];
      let frames = 0;
      if (gesture === 'pan') mouse('mousedown', 0);
      for (; performance.now() - start < 2000; frames++) {
        if (gesture === 'pan') mouse('mousemove', 200 * Math.sin(frames / 10));
        else pane.dispatchEvent(new WheelEvent('wheel', { ...at(0), deltaY: -40 * Math.sin(frames / 10) }));
        await new Promise(requestAnimationFrame);
        transforms.add(sheet.style.transform);
      }
      if (gesture === 'pan') mouse('mouseup', 0);
      if (transforms.size < frames / 2) throw new Error(`The graph did not ${gesture}.`);
      return (frames * 1000) / (performance.now() - start);
    }, gesture);
    report(`explorer, ${gesture} of the whole graph`, `${rate.toFixed(0)} frames a second`, '30', rate >= 30);
  }
}

export const answers = (directory) =>
  exploring(directory, [], async (page) => {
    await keptRun(page).waitFor({ state: 'attached' });
    const field = page.getByRole('combobox', { name: 'Search or command' });
    const search = async (tenant) => {
      await page.keyboard.press('/');
      return answerTime(page, () => field.fill(`${tenant}-q7`), '[role=option]', `${tenant}-q7`);
    };
    await reportAnswers('search', (tenant) => search(tenant).finally(() => field.press('Escape')));
    await reportAnswers('select', async (tenant) => {
      await search(tenant);
      const choose = () =>
        page
          .getByRole('option', { name: `${tenant}-q7` })
          .first()
          .click();
      return answerTime(page, choose, '[aria-label=Details] table', `${tenant}-q7`);
    });

    await page.getByText('Everything', { exact: true }).click();
    await appearance(page, DRAWN);
    await reportAnswers('expand', async (tenant) => {
      const card = (address) => `.card[data-address='module.tenant["${tenant}"]${address}']`;
      const expand = () =>
        page
          .locator(`${card('')} .row`)
          .first()
          .dispatchEvent('click');
      return answerTime(page, expand, `${DRAWN} ${card('.cloud_group.web')}`);
    });
    await reportFrames(page);
  });

export const hugeLog = (directory) =>
  exploring(directory, [SMALL_HEAP], async (page, ms) => {
    const start = performance.now();
    await page.keyboard.press('4');
    const total = await page.getByText(/^[1-9][\d,]* records$/).innerText();
    return `fault line in ${ms.toFixed(0)} ms, all ${total} ${((performance.now() - start) / 1000).toFixed(0)} s later`;
  });
