import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, HostEvent } from '../../shared/host.ts';
import { EVENTS, type Requests } from './channels.ts';

const ask = <Name extends keyof Requests>(name: Name, ...args: Parameters<Requests[Name]>) =>
  ipcRenderer.invoke(name, ...args);

contextBridge.exposeInMainWorld('faultline', {
  call: (method, argument) => ask('call', method, argument),
  pick: (what) => ask('pick', what),
  // A file that the page made up has no path.
  drop: (files) => ask('drop', files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  save: (file) => ask('save', file),
  openLink: (url) => void ask('openLink', url),
  listen(listener) {
    // Electron's own event would hand the page the raw IPC.
    const forward = (_: unknown, event: HostEvent) => listener(event);
    ipcRenderer.on(EVENTS, forward);
    return () => void ipcRenderer.off(EVENTS, forward);
  },
} satisfies Bridge);
