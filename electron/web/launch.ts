import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, existsSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import open from 'open';
import { Refusal } from '../../shared/model/limits.ts';
import { Offers } from '../engine/offers.ts';
import { scratchDirectory } from '../engine/scratch.ts';
import { serveLoopback } from './server.ts';
import { spawnWorker } from './spawn.ts';

interface OpenOptions {
  web?: boolean;
  launch: boolean;
  port?: number;
  example?: boolean;
}

/** This module runs from dist/cli. */
const PACKAGE = join(import.meta.dirname, '../..');
const EXAMPLE = join(PACKAGE, 'examples/feature-flags');

/** A window that fails this soon never appeared: Electron does not start as root, or where its sandbox is forbidden. */
const STARTUP_MS = 10_000;

export async function openExplorer(named: string[], { web, launch, port, example }: OpenOptions): Promise<void> {
  if (example && named.length > 0) throw new Refusal('give either paths or --example, not both');
  const missing = named.find((path) => path !== '-' && !existsSync(path));
  if (missing !== undefined) throw new Refusal(`${missing}: no such file or directory`);
  const piped = named.includes('-');
  const paths = example ? [EXAMPLE] : named.filter((path) => path !== '-').map((path) => resolve(path));
  const canShow = launch && hasDisplay();
  if (canShow && !web && !piped && port === undefined && (await showWindow(paths))) return;

  const renderer = join(PACKAGE, 'dist/renderer');
  if (!existsSync(renderer)) throw new Refusal('the explorer has not been built: run npm run build');
  const offers = new Offers(EXAMPLE);
  if (piped) offers.launched = offers.offer([...paths, await saveInput()], { uploaded: true });
  else offers.launch(paths);
  const worker = join(import.meta.dirname, 'worker.js');
  const { url, close } = await serveLoopback({ port: port ?? 0, renderer, offers, spawn: () => spawnWorker(worker) });
  stopOnSignal(close);

  console.log(`Faultline is at ${url}`);
  if (process.env.SSH_CONNECTION) {
    console.log(`To reach it from your own machine: ssh -N -L ${url.port}:127.0.0.1:${url.port} ${hostname()}`);
  }
  console.log('Press Ctrl-C to stop.');
  if (canShow)
    await open(url.href).catch(() => console.error('No browser could be started: open the address yourself.'));
}

function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME, SSH_CONNECTION } = process.env;
  return process.platform === 'linux' ? Boolean(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME) : !SSH_CONNECTION;
}

/** Whether the desktop window ran. Importing `electron` to ask for its runtime would start a download. */
async function showWindow(paths: string[]): Promise<boolean> {
  const pointer = join(PACKAGE, 'node_modules/electron/path.txt');
  if (!existsSync(pointer) || !existsSync(join(PACKAGE, 'dist/electron/main.js'))) return false;
  const runtime = join(pointer, '../dist', readFileSync(pointer, 'utf8').trim());
  if (!existsSync(runtime)) return false;

  const started = Date.now();
  // An editor's terminal may set this, and it would make Electron a plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const [status] = await once(spawn(runtime, [PACKAGE, ...paths], { env, stdio: 'inherit' }), 'exit').catch(() => [1]);
  if (status !== 0 && Date.now() - started < STARTUP_MS) {
    console.error('The desktop window could not start, so the browser is used.');
    return false;
  }
  process.exitCode = status ?? 1;
  return true;
}

async function saveInput(): Promise<string> {
  const file = join(scratchDirectory(), 'standard input');
  await pipeline(process.stdin, createWriteStream(file));
  return file;
}

/** The first signal lets the open run be kept; a second does not wait. Either way the exit handlers clean up. */
function stopOnSignal(close: () => Promise<void>): void {
  let stopping = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, async () => {
      if (!stopping) {
        stopping = true;
        setTimeout(() => console.error('Keeping the run in the history. Press Ctrl-C again to skip that.'), 1000);
        await close();
      }
      process.exit();
    });
  }
}
