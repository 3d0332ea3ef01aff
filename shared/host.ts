import type { ExportedFile, Offer } from './api/answers.ts';
import type { Method } from './api/arguments.ts';
import type { Api, EngineEvent, Result } from './api/calls.ts';

/** What the desktop's menu asks of the page. */
export type MenuCommand =
  | 'open-folder'
  | 'open-files'
  | 'paste-error'
  | 'home'
  | 'reload'
  | 'export'
  | 'history'
  | 'search'
  | 'palette'
  | 'back'
  | 'forward'
  | 'help';

export type HostEvent =
  | EngineEvent
  | { is: 'menu'; command: MenuCommand }
  /** The system or a second launch handed the application something to open. */
  | { is: 'offered'; offer: Offer };

/** All that the page knows of the outside, in the desktop window and in a browser alike. */
export interface Host {
  home: 'desktop' | 'web';
  api: Api;
  /** Returns the way to stop listening. */
  listen(listener: (event: HostEvent) => void): () => void;
  /** Null when the user chose nothing. A browser uploads the choice, with `progress` events; `api.cancel` stops that. */
  pick(what: 'folder' | 'files'): Promise<Result<Offer | null>>;
  /** Call it inside the `drop` handler: the browser empties the transfer afterwards. */
  drop(transfer: DataTransfer): Promise<Result<Offer | null>>;
  /** Asks where, or downloads. False when the user thought better of it. */
  save(file: ExportedFile): Promise<Result<boolean>>;
  /** Ignores a link that fails `isOwnLink`. */
  openLink(url: string): void;
}

/** What the desktop's preload exposes as `window.faultline`. */
export interface Bridge extends Pick<Host, 'listen' | 'pick' | 'save' | 'openLink'> {
  call(method: Method, argument: unknown): Promise<Result<unknown>>;
  /** The preload finds the files' paths, which the page never sees. */
  drop(files: File[]): Promise<Result<Offer | null>>;
}

/** A tracker's search, its new-issue page, or one issue: the only places that Faultline links to. */
export const isOwnLink = (url: string): boolean =>
  /^https:\/\/github\.com\/[\w.-]+\/[\w.-]+\/(issues|pull)(\/(\d+|new(\/choose)?))?([?#]\S*)?$/.test(url);

/** Both homes serve the page under it. The graph is laid out by WebAssembly in a worker. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');
