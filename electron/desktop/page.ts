import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol } from 'electron';
import { CONTENT_SECURITY_POLICY } from '../../shared/host.ts';

const SCHEME = 'faultline';
export const PAGE_URL = `${SCHEME}://app/`;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

/** By its parts: Node gives a custom scheme no `origin`. */
export function isOwnPage(url: string): boolean {
  const parsed = URL.parse(url);
  return parsed?.protocol === `${SCHEME}:` && parsed.host === 'app';
}

/** Once, before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function servePage(): void {
  const bundle = join(app.getAppPath(), 'dist/renderer');
  protocol.handle(SCHEME, async ({ url }) => {
    // Parsing resolves `..`, and only plain names pass, so nothing encoded can leave the bundle.
    const { pathname } = new URL(url);
    const file = pathname === '/' ? '/index.html' : pathname;
    const isPlain = isOwnPage(url) && /^[\w./-]+$/.test(file);
    const body = isPlain ? await readFile(join(bundle, file)).catch(() => null) : null;
    return new Response(body && new Uint8Array(body), {
      status: body ? 200 : 404,
      headers: {
        'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream',
        'Content-Security-Policy': CONTENT_SECURITY_POLICY,
        'X-Content-Type-Options': 'nosniff',
      },
    });
  });
}
