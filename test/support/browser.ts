// Tests drive the built product: `npm test` builds first. FAULTLINE_TEST_HOST=desktop runs them in real Electron.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, chromium, type Browser, type ElectronApplication, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { scratch } from './cases.ts';
import { findChromium } from './chromium.ts';
import { PROJECT, startHost } from './host.ts';

export const IS_DESKTOP = process.env.FAULTLINE_TEST_HOST === 'desktop';

export interface ExplorerOptions {
  theme?: 'light' | 'dark';
  viewport?: { width: number; height: number };
  /** The data directory, to share it between two launches. */
  home?: string;
}

export interface Explorer {
  page: Page;
  home: string;
  /** Runs an action that asks for a folder or files, and chooses these. */
  choose(paths: string[], action: () => Promise<unknown>): Promise<void>;
  /** Runs an action that saves a file, and gives that file's path. */
  saved(action: () => Promise<unknown>): Promise<string>;
  /** What is on the clipboard. */
  copied(): Promise<string>;
  /** The page then hears `died`. In a browser the whole host goes, so nothing can be reloaded. */
  killEngine(): Promise<void>;
  /** Quits as a user would, which lets the run be kept. The end of the test does so too. */
  close(): Promise<void>;
}

/** Every name fails to resolve, so neither the browser nor the page can reach beyond this machine. */
const OFFLINE = [
  '--disable-background-networking',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** Opens the paths, or the start screen for none. An error in the page's console fails the test. */
export async function openExplorer(paths: string[], options: ExplorerOptions = {}): Promise<Explorer> {
  const { theme = 'light', viewport = { width: 1440, height: 900 }, home = scratch() } = options;
  const errors: string[] = [];
  const prepare = async (page: Page) => {
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    await page.emulateMedia({ colorScheme: theme, reducedMotion: 'reduce' });
    await page.setViewportSize(viewport);
  };
  const explorer = await (IS_DESKTOP ? inElectron : inChromium)(paths, home, prepare);
  onTestFinished(async () => {
    await explorer.close();
    expect(errors, 'errors in the console').toEqual([]);
  });
  return explorer;
}

type Prepare = (page: Page) => Promise<void>;

async function inChromium(paths: string[], home: string, prepare: Prepare): Promise<Explorer> {
  browser ??= chromium.launch({ executablePath: findChromium(), args: OFFLINE });
  const { url, stop } = await startHost(paths, { FAULTLINE_HOME: home });
  const context = await (await browser).newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
  const page = await context.newPage();
  await prepare(page);
  await page.goto(url);
  return {
    page,
    home,
    async choose(paths, action) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), action()]);
      await chooser.setFiles(paths);
    },
    async saved(action) {
      const [download] = await Promise.all([page.waitForEvent('download'), action()]);
      const path = join(scratch(), download.suggestedFilename());
      await download.saveAs(path);
      return path;
    },
    copied: () => page.evaluate(() => navigator.clipboard.readText()),
    killEngine: () => stop('SIGKILL'),
    close: () => context.close().then(() => stop()),
  };
}

async function inElectron(paths: string[], home: string, prepare: Prepare): Promise<Explorer> {
  const electron = join(PROJECT, 'node_modules/electron');
  const app: ElectronApplication = await _electron.launch({
    executablePath: join(electron, 'dist', readFileSync(join(electron, 'path.txt'), 'utf8').trim()),
    args: [PROJECT, ...paths],
    chromiumSandbox: true,
    env: { ...process.env, FAULTLINE_HOME: home },
  });
  const page = await app.firstWindow();
  await prepare(page);
  return {
    page,
    home,
    async choose(filePaths, action) {
      await app.evaluate(({ dialog }, filePaths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths });
      }, filePaths);
      await action();
    },
    async saved(action) {
      const directory = scratch();
      await app.evaluate(({ dialog }, directory) => {
        dialog.showSaveDialog = async (...args) => {
          const name = args.at(-1).defaultPath.split(/[\\/]/).at(-1);
          return { canceled: false, filePath: `${directory}/${name}` };
        };
      }, directory);
      await action();
      const written = () => readdirSync(directory).map((name) => join(directory, name));
      await expect.poll(() => written().some((path) => statSync(path).size > 0), { timeout: 10_000 }).toBe(true);
      return written()[0];
    },
    // The window may write to the clipboard, but not read it.
    copied: () => app.evaluate(({ clipboard }) => clipboard.readText()),
    async killEngine() {
      const processes = await app.evaluate(({ app }) => app.getAppMetrics());
      for (const { pid, serviceName } of processes) if (serviceName === 'node.mojom.NodeService') process.kill(pid);
    },
    close: () => app.close(),
  };
}
