// Makes docs/explorer.png from the bundled example. Build first; CHROMIUM names a browser other than Playwright's own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-lcd-text'] });
const home = mkdtempSync(join(tmpdir(), 'faultline-screenshot-'));
const host = spawn(process.execPath, ['dist/cli/faultline.js', 'open', 'examples/feature-flags', '--no-launch'], {
  env: { ...process.env, FAULTLINE_HOME: home },
  stdio: ['ignore', 'pipe', 'inherit'],
});

try {
  const url = await new Promise((resolve, reject) => {
    host.stdout.on('data', (printed) => /http:\S+/.test(printed) && resolve(/http:\S+/.exec(printed)[0]));
    host.on('exit', () => reject(new Error('faultline open printed no address.')));
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 1180 }, reducedMotion: 'reduce' });
  await page.goto(url);
  await page.locator('.graph[aria-busy=false]').waitFor();
  await page.locator('code [style*=color]').first().waitFor();
  await page.screenshot({ path: 'docs/explorer.png' });
} finally {
  await browser.close();
  if (host.kill()) await once(host, 'exit');
  rmSync(home, { recursive: true });
}
