import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../../shared/host.ts';
import { iconPath } from './window.ts';

export function installMenu(send: (command: MenuCommand) => void): void {
  const isMac = process.platform === 'darwin';
  const onMac = (...items: Item[]) => (isMac ? items : []);
  const elsewhere = (...items: Item[]) => (isMac ? [] : items);
  const line: Item = { type: 'separator' };
  const item = (label: string, command: MenuCommand, accelerator?: string): Item => ({
    label,
    accelerator,
    click: () => send(command),
  });

  const file = [
    item('Open Folder…', 'open-folder', 'CmdOrCtrl+O'),
    item('Open Files…', 'open-files', 'CmdOrCtrl+Shift+O'),
    ...onMac({ role: 'recentDocuments', submenu: [{ role: 'clearRecentDocuments' }] }),
    item('Paste an Error…', 'paste-error'),
    item('History', 'history'),
    line,
    item('Read the Files Again', 'reload', 'CmdOrCtrl+R'),
    item('Export Report…', 'export', 'CmdOrCtrl+E'),
    line,
    { role: isMac ? 'close' : 'quit' } satisfies Item,
  ];
  const view: Item[] = [
    item('Start Screen', 'home'),
    item('Back', 'back', isMac ? 'Cmd+[' : 'Alt+Left'),
    item('Forward', 'forward', isMac ? 'Cmd+]' : 'Alt+Right'),
    item('Search', 'search', 'CmdOrCtrl+F'),
    item('Commands', 'palette', 'CmdOrCtrl+K'),
    line,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'togglefullscreen' },
  ];
  const help = [item('Keyboard Shortcuts', 'help'), ...elsewhere({ role: 'about' })];

  app.setAboutPanelOptions({
    applicationName: 'Faultline',
    applicationVersion: app.getVersion(),
    copyright: 'MIT licence',
    iconPath: iconPath(),
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...onMac({ role: 'appMenu' }),
      { label: '&File', submenu: file },
      { role: 'editMenu' },
      { label: '&View', submenu: view },
      { role: 'windowMenu' },
      { role: 'help', submenu: help },
    ]),
  );
}
