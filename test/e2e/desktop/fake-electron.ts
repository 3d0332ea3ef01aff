// As much of Electron as the app uses. Each member is checked against Electron's own declarations.
import { fork, type ChildProcess } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import type * as Electron from 'electron';
import { vi } from 'vitest';
import type { Bridge } from '../../../shared/host.ts';

/** An emitter with some of the members of one of Electron's classes. */
const some = <T>(members: Partial<T>) => Object.assign(new EventEmitter(), members) as unknown as T & EventEmitter;

const PARENT_PORT = `data:text/javascript,
  process.parentPort = {
    postMessage: (message) => process.send(message),
    on: (name, listener) => process.on(name, (data) => listener({ data, ports: [] })),
  };`;

export function fakeElectron(appPath: string) {
  let isReady = false;
  let becomeReady: () => void;
  const ready = new Promise<void>((resolve) => (becomeReady = resolve));
  /** Electron's documentation allows some calls only before `ready`, and others only after. */
  function only<Call extends (...args: never[]) => unknown>(when: 'before' | 'after', call?: Call) {
    return vi.fn(function (...args) {
      if (isReady !== (when === 'after')) throw new Error(`This may only be called ${when} the app is ready.`);
      return call?.(...args);
    } as Call);
  }

  const handlers = new Map<string, Parameters<Electron.IpcMain['handle']>[1]>();
  const engines: ChildProcess[] = [];
  const windows: Electron.BrowserWindowConstructorOptions[] = [];
  let pageUrl = '';

  const invoke = async (url: string | null, channel: string, ...args: unknown[]) => {
    const senderFrame = url === null ? null : some<Electron.WebFrameMain>({ url });
    const event = some<Electron.IpcMainInvokeEvent>({ senderFrame });
    return structuredClone(await handlers.get(channel)?.(event, ...structuredClone(args)));
  };
  const ipcRenderer = some<Electron.IpcRenderer>({ invoke: (...args) => invoke(pageUrl, ...args) });
  const webContents = some<Electron.WebContents>({
    send: (channel, ...args) => void ipcRenderer.emit(channel, { sender: ipcRenderer }, ...structuredClone(args)),
    isLoading: () => false,
    reload: vi.fn(),
    setWindowOpenHandler: vi.fn(),
  });
  const window = some<Electron.BrowserWindow>({
    webContents,
    loadURL: async (url) => void (pageUrl = url),
    isDestroyed: () => false,
    isMinimized: () => true,
    restore: vi.fn(),
    focus: vi.fn(),
  });
  const app = some<Electron.App>({
    isPackaged: true,
    getAppPath: () => appPath,
    getVersion: () => '0.0.0',
    setPath: only('before'),
    requestSingleInstanceLock: vi.fn(() => true),
    whenReady: () => ready,
    addRecentDocument: vi.fn(),
    clearRecentDocuments: vi.fn(),
    setAboutPanelOptions: vi.fn(),
    quit: vi.fn(),
    exit: vi.fn(),
    commandLine: some<Electron.CommandLine>({ hasSwitch: (name) => process.argv.includes(`--${name}`) }),
  });

  function forkEngine(path: string): Electron.UtilityProcess {
    const child = fork(path, { execArgv: ['--import', PARENT_PORT], serialization: 'advanced' });
    const utility = some<Electron.UtilityProcess>({
      postMessage: (message) => void child.send(message, () => {}),
      kill: () => child.kill(),
    });
    for (const name of ['spawn', 'message', 'exit']) child.on(name, (value) => utility.emit(name, value));
    engines.push(child);
    return utility;
  }

  const electron = {
    app,
    BrowserWindow: only('after', (options: Electron.BrowserWindowConstructorOptions) => {
      windows.push(options);
      app.emit('web-contents-created', {}, webContents);
      return window;
    }),
    protocol: some<Electron.Protocol>({ registerSchemesAsPrivileged: only('before'), handle: only('after') }),
    session: {
      defaultSession: some<Electron.Session>({
        setPermissionCheckHandler: only('after'),
        setPermissionRequestHandler: only('after'),
        setSpellCheckerLanguages: only('after'),
      }),
    },
    ipcMain: some<Electron.IpcMain>({ handle: (channel, handler) => void handlers.set(channel, handler) }),
    dialog: some<Electron.Dialog>({ showOpenDialog: vi.fn(), showSaveDialog: vi.fn(), showErrorBox: only('after') }),
    shell: some<Electron.Shell>({ openExternal: vi.fn(async () => {}) }),
    Menu: some<typeof Electron.Menu>({ buildFromTemplate: vi.fn(), setApplicationMenu: only('after') }),
    utilityProcess: some<typeof Electron.utilityProcess>({ fork: only('after', forkEngine) }),
  } satisfies Partial<Record<keyof typeof Electron, unknown>>;

  /** Runs a preload as the sandbox would: one script, which can require nothing but Electron. */
  function preload(path: string): Bridge {
    const exposed = new Map<string, Bridge>();
    const modules = {
      ipcRenderer,
      contextBridge: some<Electron.ContextBridge>({ exposeInMainWorld: (key, api) => void exposed.set(key, api) }),
      webUtils: some<Electron.WebUtils>({ getPathForFile: ({ name }) => name }),
    };
    runInNewContext(readFileSync(path, 'utf8'), { require: (name: string) => ({ electron: modules })[name] });
    return exposed.get('faultline') as Bridge;
  }

  const start = () => ((isReady = true), becomeReady(), ready);
  return { electron, window, windows, webContents, engines, invoke, preload, start, pageUrl: () => pageUrl };
}
