import type { Method } from '../../shared/api/arguments.ts';
import type { Api } from '../../shared/api/calls.ts';
import type { Bridge, Host } from '../../shared/host.ts';
import { connectLoopback } from './loopback.ts';

declare global {
  interface Window {
    faultline?: Bridge;
  }
}

export function connectHost(): Host {
  const bridge = window.faultline;
  const { call, ...services } = bridge
    ? { ...bridge, drop: (transfer: DataTransfer) => bridge.drop([...transfer.files]) }
    : connectLoopback();
  // Through JSON, because neither transport can clone Svelte's reactive proxies.
  const plain = (argument: unknown): unknown => argument && JSON.parse(JSON.stringify(argument));
  const api = new Proxy({} as Api, {
    get: (_, method: Method) => (argument: unknown) => call(method, plain(argument)),
  });
  return { home: bridge ? 'desktop' : 'web', api, ...services };
}
