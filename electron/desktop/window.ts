import { join } from 'node:path';
import { app, BrowserWindow, session } from 'electron';
import { isOwnPage, PAGE_URL } from './page.ts';

export const iconPath = (): string => join(app.getAppPath(), 'assets/icon.png');

/** Electron allows all of this unless told otherwise. */
function lockDown(): void {
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });

  // The page's Copy buttons need this one.
  const allows = (permission: string, url: string) => permission === 'clipboard-sanitized-write' && isOwnPage(url);
  const { defaultSession } = session;
  defaultSession.setPermissionCheckHandler((_, permission, origin) => allows(permission, origin));
  defaultSession.setPermissionRequestHandler((_, permission, answer, { requestingUrl }) =>
    answer(allows(permission, requestingUrl)),
  );
  // A new session sets out to download its languages' dictionaries, even with the spell-checker off. Taking the
  // languages away stops that, if it is done before the event loop turns.
  defaultSession.setSpellCheckerLanguages([]);
}

export function createWindow(): BrowserWindow {
  lockDown();
  const window = new BrowserWindow({
    name: 'explorer',
    windowStatePersistence: true,
    width: 1360,
    height: 860,
    minWidth: 720,
    minHeight: 480,
    title: 'Faultline',
    icon: iconPath(),
    webPreferences: {
      preload: join(app.getAppPath(), 'dist/electron/preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      webSecurity: true,
      webviewTag: false,
      spellcheck: false,
    },
  });
  void window.loadURL(PAGE_URL);
  return window;
}
