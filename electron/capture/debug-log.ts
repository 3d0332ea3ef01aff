import { mkdtemp, rm, stat, statfs, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** Terraform needs the disk for its state, so a log must leave this much of it free, and starts only with twice that. */
const RESERVE_BYTES = 512 * 1024 * 1024;
const WATCH_MS = 1000;

export interface DebugLog {
  /** What to add to the command's environment. */
  env: NodeJS.ProcessEnv;
  /** The file, and the offset at which this command starts in it. Throws with the reason if there is none to read. */
  written(): { path: string; start: number };
  remove(): Promise<void>;
}

async function freeBytes(directory: string): Promise<number> {
  const { bavail, bsize } = await statfs(directory);
  return bavail * bsize;
}

/** Terraform appends, so only what follows the present end belongs to this run. */
async function usersLog(path?: string): Promise<DebugLog> {
  if (!path) throw new Error('your TF_LOG settings send it to the console');
  const start = await stat(path).then(
    ({ size }) => size,
    () => 0,
  );
  return { env: {}, written: () => ({ path: resolve(path), start }), remove: async () => {} };
}

/** Rejects with the reason when the command has to go without. */
export async function prepareLog(env: NodeJS.ProcessEnv): Promise<DebugLog> {
  if (Object.entries(env).some(([name, value]) => name.startsWith('TF_LOG') && value)) return usersLog(env.TF_LOG_PATH);
  if ((await freeBytes(tmpdir())) < 2 * RESERVE_BYTES) throw new Error(`${tmpdir()} is short of space`);

  const directory = await mkdtemp(join(resolve(tmpdir()), 'faultline-run-'));
  const path = join(directory, 'debug.log');
  // Terraform 0.11 aborts if it cannot open its log.
  await writeFile(path, '', { mode: 0o600 });

  let emptied = false;
  async function spareDisk() {
    if ((await freeBytes(directory)) >= RESERVE_BYTES) return;
    emptied = true;
    await truncate(path);
  }
  const watch = setInterval(() => spareDisk().catch(() => {}), WATCH_MS).unref();

  return {
    env: { TF_LOG: 'DEBUG', TF_LOG_PATH: path },
    written() {
      if (emptied) throw new Error(`${tmpdir()} ran short of space`);
      return { path, start: 0 };
    },
    async remove() {
      clearInterval(watch);
      await rm(directory, { recursive: true, force: true });
    },
  };
}
