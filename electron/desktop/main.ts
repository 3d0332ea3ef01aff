import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { app, dialog } from 'electron';
import { z } from 'zod';
import type { HostEvent } from '../../shared/host.ts';
import { connect } from '../engine/client.ts';
import { Offers } from '../engine/offers.ts';
import { dataDirectory } from '../store/home.ts';
import { EVENTS } from './channels.ts';
import { installMenu } from './menu.ts';
import { registerScheme, servePage } from './page.ts';
import { remember } from './recent.ts';
import { answerRequests } from './requests.ts';
import { spawnEngine } from './spawn-engine.ts';
import { createWindow } from './window.ts';

// The example lies outside the archive, whose files have no real times.
const offers = new Offers(join(app.isPackaged ? process.resourcesPath : app.getAppPath(), 'examples/feature-flags'));

// Run from a checkout, the first operand is the app itself.
const operands = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
const named = operands.slice(process.defaultApp ? 1 : 0).map((path) => resolve(path));

/** Until there is a window, paths wait for the page to ask what it was launched with. */
let show = (paths: string[]) => {
  if (paths.length > 0) offers.launch(remember(paths));
};

function start(): void {
  show(named);
  servePage();
  const window = createWindow();
  const page = window.webContents;
  const send = (event: HostEvent) => {
    if (window.isDestroyed()) return;
    if (page.isLoading()) page.once('did-stop-loading', () => page.send(EVENTS, event));
    else page.send(EVENTS, event);
  };
  const offer = (paths: string[]) => offers.offer(remember(paths));
  const client = connect({ spawn: spawnEngine, offers, emit: send });

  answerRequests(window, client, offer);
  installMenu((command) => send({ is: 'menu', command }));
  page.on('render-process-gone', (_, { reason }) => {
    if (reason === 'crashed' || reason === 'oom' || reason === 'killed') page.reload();
  });

  show = (paths) => {
    if (window.isDestroyed()) return;
    if (paths.length > 0) send({ is: 'offered', offer: offer(paths) });
    if (window.isMinimized()) window.restore();
    window.focus();
  };

  // The engine is given time to finish keeping the run and to remove its working database.
  app.once('will-quit', (event) => {
    event.preventDefault();
    // Not `quit`, which is ignored until this event is over: with no engine to wait for, it is not over yet.
    void client.close().finally(() => app.exit());
  });
}

function refuseUnsandboxed(): void {
  dialog.showErrorBox(
    'Faultline does not run without its sandbox',
    'It was started with --no-sandbox, which an AppImage adds where the system restricts user namespaces. ' +
      'Install the deb package, or use the command: faultline open --web',
  );
  app.exit(1);
}

// Chromium's own files, the window's size and the single-instance lock go with the rest of our data.
const profile = join(dataDirectory(), 'window');
mkdirSync(profile, { recursive: true, mode: 0o700 });
app.setPath('userData', profile);

if (app.isPackaged && app.commandLine.hasSwitch('no-sandbox')) {
  // The window shows strangers' bundles. Before `ready`, Linux would show no dialog.
  void app.whenReady().then(refuseUnsandboxed);
} else if (app.requestSingleInstanceLock({ paths: named })) {
  // Chromium reorders a second launch's arguments, so the paths travel as data.
  app.on('second-instance', (_event, _argv, _cwd, data) =>
    show(z.object({ paths: z.array(z.string()) }).safeParse(data).data?.paths ?? []),
  );
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show([path]);
  });
  registerScheme();
  // Not awaited: `ready` does not fire until this module has finished.
  void app.whenReady().then(start);
} else {
  app.quit();
}
