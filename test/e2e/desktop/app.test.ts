// The packaged app, unpacked from its real app.asar and run against a fake for Electron.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { extractAll } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CONTENT_SECURITY_POLICY } from '../../../shared/host.ts';
import { scratch, workdirOf } from '../../support/cases.ts';
import { findChromium } from '../../support/chromium.ts';
import { appImageEntry, pack } from './pack.ts';
import { fakeElectron } from './fake-electron.ts';

const directory = mkdtempSync(join(tmpdir(), 'faultline-desktop-'));
// Under node_modules, so that Node loads it and not the test runner, and beside the fake and nothing else.
const modules = join(directory, 'node_modules');
const archive = join(modules, 'app');
const { electron, window, windows, webContents, engines, invoke, preload, start, pageUrl } = fakeElectron(archive);
const { app, dialog, protocol, session, shell, Menu } = electron;
const LAUNCHED = workdirOf('ledger-table-consumers');
let packed: string;
let bridge: ReturnType<typeof preload>;
const events = [];

const filesIn = (folder: string) => readdirSync(folder, { recursive: true }).map((path) => path.replaceAll('\\', '/'));
const request = (url: string): Promise<Response> => protocol.handle.mock.lastCall[1](new Request(url));
const call = async (method, argument?) => (await bridge.call(method, argument)).value;

beforeAll(async () => {
  packed = pack(directory);
  extractAll(join(packed, 'resources/app.asar'), archive);
  mkdirSync(join(modules, 'electron'));
  const exports = Object.keys(electron).map((name) => `exports.${name} = globalThis.electron.${name};`);
  writeFileSync(join(modules, 'electron/index.js'), exports.join('\n'));
  vi.stubGlobal('electron', electron).stubEnv('FAULTLINE_HOME', join(directory, 'home'));
  Object.assign(process, { resourcesPath: join(packed, 'resources'), argv: ['faultline', '--a-switch', LAUNCHED] });

  await import(join(archive, JSON.parse(readFileSync(join(archive, 'package.json'), 'utf8')).main));
  await start();
  bridge = preload(windows[0].webPreferences.preload);
  bridge.listen((...args) => events.push(...args));
});
afterAll(() => {
  for (const engine of engines) engine.kill();
  rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
});

describe('the package', () => {
  test('holds the build whole, and no sources or fixtures', () => {
    const files = filesIn(archive);
    for (const part of ['dist/electron', 'dist/renderer']) expect(filesIn(join(archive, part))).toEqual(filesIn(part));
    const wanted =
      /^(dist(\/(electron|renderer).*)?|node_modules(\/(better-sqlite3|node-sqlite3-wasm).*)?|assets(\/icon.png)?|LICENSE|package.json)$/;
    expect(files.filter((path) => !wanted.test(path) || /\.(ts|svelte|map|c|cpp)$/.test(path))).toEqual([]);
    expect(existsSync(windows[0].icon)).toBe(true);
    expect(filesIn(join(packed, 'resources/examples')).sort()).toEqual(filesIn('examples').sort());
  });

  test("has this platform's native module unpacked, and no other", () => {
    expect(filesIn(join(packed, 'resources/app.asar.unpacked')).filter((path) => path.endsWith('.node'))).toEqual([
      `node_modules/better-sqlite3/prebuilds/${process.platform}-${process.arch}.node`,
    ]);
  });

  test('has the SQLite that stands in where the native one does not load', () => {
    const { Database } = createRequire(join(archive, 'package.json'))('node-sqlite3-wasm');
    expect(new Database().get('SELECT 1 AS one')).toEqual({ one: 1 });
  });

  test('as an AppImage, has a menu entry that leaves the sandbox on', async () => {
    expect(await appImageEntry()).toMatch(/^Exec=AppRun %U$/m);
  });

  test('has its fuses set', async () => {
    const wire = await getCurrentFuseWire(join(packed, 'faultline-desktop'));
    const on = Object.entries(wire).filter(([, state]) => state === '1'.charCodeAt(0));
    expect(on.map(([fuse]) => FuseV1Options[fuse])).toEqual([
      'EnableEmbeddedAsarIntegrityValidation',
      'OnlyLoadAppFromAsar',
    ]);
  });
});

describe('the window', () => {
  test('is isolated and remembers its size', () => {
    expect(windows).toMatchObject([
      {
        name: 'explorer',
        windowStatePersistence: true,
        webPreferences: { contextIsolation: true, sandbox: true, nodeIntegration: false, webSecurity: true },
      },
    ]);
    expect(Object.keys(bridge).sort()).toEqual(['call', 'drop', 'listen', 'openLink', 'pick', 'save']);
    expect(session.defaultSession.setSpellCheckerLanguages).toHaveBeenCalledWith([]);
  });

  test('is served its own files under the policy, and nothing else', async () => {
    expect(protocol.registerSchemesAsPrivileged.mock.calls).toEqual([
      [[{ scheme: 'faultline', privileges: { standard: true, secure: true } }]],
    ]);
    const page = await request(pageUrl());
    expect([page.status, page.headers.get('content-security-policy')]).toEqual([200, CONTENT_SECURITY_POLICY]);
    for (const path of ['app/../../package.json', 'app/..%2f..%2fpackage.json', 'app/..\\..\\package.json', 'other/']) {
      expect((await request(`faultline://${path}`)).status, path).toBe(404);
    }
  });

  test('may not navigate, open windows or have permissions, other than to copy', () => {
    for (const name of ['will-frame-navigate', 'will-attach-webview']) {
      const preventDefault = vi.fn();
      webContents.emit(name, { preventDefault });
      expect(preventDefault, name).toHaveBeenCalled();
    }
    expect(webContents.setWindowOpenHandler.mock.lastCall[0]()).toEqual({ action: 'deny' });
    const [check] = session.defaultSession.setPermissionCheckHandler.mock.lastCall;
    const [ask] = session.defaultSession.setPermissionRequestHandler.mock.lastCall;
    for (const [permission, requestingUrl, granted] of [
      ['clipboard-sanitized-write', pageUrl(), true],
      ['clipboard-sanitized-write', 'https://example.com/', false],
      ['media', pageUrl(), false],
    ]) {
      const answer = vi.fn();
      ask(webContents, permission, answer, { requestingUrl });
      expect([check(null, permission, requestingUrl), ...answer.mock.lastCall]).toEqual([granted, granted]);
    }
  });

  test('is the only sender that is answered, and its arguments are checked', async () => {
    const invalid = { ok: false, failure: { kind: 'invalid' } };
    for (const sender of [null, '', 'https://app/', 'faultline://app.example.com/']) {
      expect(await invoke(sender, 'call', 'home', undefined)).toMatchObject(invalid);
    }
    expect(await bridge.pick('everything')).toMatchObject(invalid);
    const tracker = 'https://github.com/hashicorp/terraform/issues/new';
    for (const url of ['file:///etc/passwd', 'https://example.com/', tracker]) bridge.openLink(url);
    expect(shell.openExternal.mock.calls).toEqual([[tracker]]);
  });
});

describe('the app', () => {
  test('shows the fault line of the path on its command line, in the packaged page', async () => {
    const browser = await chromium.launch({
      executablePath: findChromium(),
      args: ['--disable-background-networking'],
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.route('**', async (route) => {
      const response = await request(route.request().url().replace('http://localhost/', pageUrl()));
      const body = Buffer.from(await response.arrayBuffer());
      await route.fulfill({ status: response.status, headers: Object.fromEntries(response.headers), body });
    });
    await page.exposeFunction('call', bridge.call);
    await page.addInitScript('window.faultline = { call: (...args) => window.call(...args), listen: () => () => {} }');
    await page.goto('http://localhost/');
    await page.locator('[data-look=missed]').first().waitFor({ state: 'attached' });
    expect(await page.locator('body').innerText()).toContain('stream_arn');
    expect(errors).toEqual([]);
  });

  test('diagnoses its example, says so when the engine dies, and recovers', async () => {
    const { overview } = await call('open', { id: (await call('home')).example.id });
    expect(overview.findings[0]).toMatchObject({ cause: 'missed-unknown', confidence: 'proven' });
    for (const engine of engines) engine.kill('SIGKILL');
    await expect.poll(() => events, { timeout: 20_000 }).toContainEqual({ is: 'died', message: expect.any(String) });
    await expect.poll(() => engines.every((engine) => !engine.connected)).toBe(true);
    expect((await call('reload', {})).overview.findings[0].id).toBe(overview.findings[0].id);
  });

  test('opens what is picked or dropped, and saves a report', async () => {
    dialog.showOpenDialog.mockResolvedValueOnce({ canceled: true, filePaths: [] });
    expect(await bridge.pick('files')).toEqual({ ok: true, value: null });
    dialog.showOpenDialog.mockResolvedValueOnce({ canceled: false, filePaths: [LAUNCHED] });
    expect((await bridge.pick('folder')).value.name).toBe('workdir');
    await call('open', { id: (await bridge.drop([{ name: LAUNCHED }, { name: '' }])).value.id });

    const { file } = await call('export', { format: 'md' });
    const filePath = join(scratch(), 'report.md');
    dialog.showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath });
    expect(await bridge.save(file)).toEqual({ ok: true, value: true });
    expect(readFileSync(filePath, 'utf8')).toContain('stream_arn');
    dialog.showSaveDialog.mockResolvedValueOnce({ canceled: false, filePath: join(filePath, 'below') });
    expect(await bridge.save(file)).toMatchObject({ ok: false, failure: { kind: 'refused' } });
  });

  test('passes on a second launch, a file from the system and the menu, without the raw event', () => {
    events.length = 0;
    expect(app.requestSingleInstanceLock).toHaveBeenCalledWith({ paths: [LAUNCHED] });
    app.emit('second-instance', {}, [], '/', { paths: ['/infra/prod é'] });
    app.emit('open-file', { preventDefault() {} }, '/infra/tfplan');
    const items = Menu.buildFromTemplate.mock.lastCall[0].flatMap(({ submenu = [] }) => submenu);
    items.find(({ accelerator }) => accelerator === 'CmdOrCtrl+O').click();
    expect(events).toMatchObject([
      { offer: { name: 'prod é' } },
      { offer: { name: 'tfplan' } },
      { command: 'open-folder' },
    ]);
    expect(window.restore).toHaveBeenCalled();
  });

  test.each([
    ['darwin', 1],
    ['win32', 0],
  ])('on %s, adds to the system’s recent files and clears them %i times', async (platform, times) => {
    const real = Object.getOwnPropertyDescriptor(process, 'platform');
    const calls = [vi.mocked(app.addRecentDocument), vi.mocked(app.clearRecentDocuments)];
    for (const call of calls) call.mockClear();
    Object.defineProperty(process, 'platform', { value: platform });
    const asked = [bridge.drop([{ name: LAUNCHED }]), bridge.call('erase', { id: 'unknown' })];
    Object.defineProperty(process, 'platform', real);
    await Promise.all(asked);
    expect(calls.map(({ mock }) => mock.calls.length)).toEqual([times, times]);
  });

  test('ends its engines before it quits', async () => {
    const preventDefault = vi.fn();
    app.emit('will-quit', { preventDefault });
    expect(preventDefault).toHaveBeenCalled();
    await expect.poll(() => app.exit, { timeout: 20_000 }).toHaveBeenCalled();
    // Electron would ignore it if the engines were gone at once, and live on without a window.
    expect(app.quit).not.toHaveBeenCalled();
    expect(engines.filter(({ signalCode, exitCode }) => signalCode === null && exitCode === null)).toEqual([]);
  });

  test('refuses to start without the sandbox, and says what to use', async () => {
    process.argv.push('--no-sandbox');
    // A second start, though this Electron is ready already.
    vi.mocked(app.setPath).mockReturnValueOnce();
    await import(`${pathToFileURL(join(archive, 'dist/electron/main.js'))}?again`);
    await expect.poll(() => app.exit).toHaveBeenLastCalledWith(1);
    expect(dialog.showErrorBox).toHaveBeenCalledWith(
      expect.stringContaining('sandbox'),
      expect.stringContaining('deb'),
    );
    expect(windows).toHaveLength(1);
  });
});
