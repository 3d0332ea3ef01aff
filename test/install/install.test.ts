// Installs what is committed, in the two ways of docs/install.md. It needs the npm registry.
import { execSync } from 'node:child_process';
import { cpSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../support/cases.ts';
import { findChromium } from '../support/chromium.ts';
import { start } from '../support/command.ts';

const REPOSITORY = pathToFileURL(join(import.meta.dirname, '../..')).href;

const WAYS = {
  'npm pack': `git clone -q ${REPOSITORY} . && npm ci --ignore-scripts && npm pack && npm install --global --ignore-scripts ./faultline-*.tgz`,
  'a git URL': `npm install --global --install-links git+${REPOSITORY}`,
};

test.each(Object.entries(WAYS))('the command installs from %s', async (_, commands) => {
  const prefix = scratch();
  // As in a user's shell: nothing of the npm that runs this test, and none of this checkout's programs.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV$|VITEST)/.test(name));
  const PATH = process.env.PATH.split(':').filter((directory) => !directory.includes('node_modules'));
  const env = { ...Object.fromEntries(inherited), PATH: PATH.join(':'), npm_config_prefix: prefix };
  execSync(commands, { cwd: scratch(), env, stdio: 'pipe' });

  const installed = join(prefix, 'lib/node_modules/faultline');
  const files = readdirSync(installed, { recursive: true });
  const megabytes = files.reduce((sum, path) => sum + lstatSync(join(installed, path)).size, 0) / 1e6;
  console.log(`${megabytes.toFixed(1)} MB installed`);
  expect(megabytes).toBeLessThan(50);
  expect(files.filter((path) => /node_modules.*electron/.test(path))).toEqual([]);
  expect(readFileSync(join(installed, 'dist/cli/THIRD-PARTY-LICENSES.md'), 'utf8')).toContain('## commander');
  expect(readFileSync(join(installed, 'dist/renderer/THIRD-PARTY-LICENSES.md'), 'utf8')).toContain('## svelte');

  const cwd = scratch();
  cpSync(join(installed, 'examples/feature-flags'), join(cwd, 'my café'), { recursive: true });
  const faultline = (...args: string[]) => start([join(prefix, 'bin/faultline'), ...args], { cwd });
  const diagnosed = await faultline('diagnose', 'my café', '--json').ended;
  const [{ origin, confidence }] = JSON.parse(diagnosed.stdout).findings;
  expect([diagnosed.status, confidence]).toEqual([2, 'proven']);
  expect((await faultline('report', 'my café', '--format', 'html', '--out', 'report.html').ended).status).toBe(0);
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toContain(origin.attribute);

  const { printed, seen } = faultline('open', '--example', '--no-launch');
  await printed('http://');
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-background-networking'] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(/http:\S+/.exec(seen.stdout)[0]);
  await page.locator('[data-look=missed]').first().waitFor({ state: 'attached' });
});
