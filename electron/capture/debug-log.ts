import { existsSync } from 'node:fs';
import { mkdtemp, open, rm, stat, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Stretch } from './capture.ts';
import { descriptorsFrom3 } from './process/descriptors.ts';
import { startHelper, UNSTOPPABLE } from './process/helper.ts';
import { rereadable } from './read-once.ts';

/** Terraform needs the disk for its state, so a log must leave this much of it free, and starts only with twice that. */
const RESERVE_BYTES = 512 * 1024 * 1024;
const WATCH_MS = 1000;
/** Unusual, so that the path names nothing once the holder's process id is another's. */
const HELD_AS = 217;
/** Outlasts both us and the command, whose process id it is told, and then removes what is left. */
const HOLDER = `${UNSTOPPABLE}
read -r command && ! read -r _ && while kill -0 "$command"; do sleep 1; done
rm -rf "$1"`;

interface DebugLog {
  /** What to add to the command's environment. */
  env: NodeJS.ProcessEnv;
  /** Keeps the log for as long as this process lives, even if we do not. */
  holdFor?(pid: number): void;
  /** Throws with the reason if there is none to read. */
  written(): Stretch;
  remove?(): Promise<void>;
}

async function freeBytes(directory: string): Promise<number> {
  const { bavail, bsize } = await statfs(directory);
  return bavail * bsize;
}

/** Terraform appends, so only what follows the present end belongs to this run. */
async function usersLog(named: string | undefined): Promise<DebugLog> {
  if (!named) throw new Error('your TF_LOG settings send it to the console');
  const path = rereadable(resolve(named));
  const start = existsSync(path) ? (await stat(path)).size : 0;
  return { env: {}, written: () => ({ path, start }) };
}

/**
 * On Linux the file loses its name at once, so that nothing can leave it behind. It is reached through a process that
 * holds it, and not as a descriptor of the command: a Terraform further down that cannot open it logs to its console.
 */
async function privateLog(): Promise<DebugLog> {
  const directory = await mkdtemp(join(resolve(tmpdir()), 'faultline-run-'));
  const removeName = () => rm(directory, { recursive: true, force: true });
  const named = join(directory, 'debug.log');
  // Terraform 0.11 aborts if it cannot open its log.
  const file = await open(named, 'w', 0o600);
  const stdio = ['pipe', 'ignore', 'ignore', ...descriptorsFrom3(new Map([[HELD_AS, file.fd]]))] as const;
  const holder = await startHelper(HOLDER, { stdio: [...stdio], detached: true }, directory).catch(() => undefined);
  const held = `/proc/${holder?.pid}/fd/${HELD_AS}`;
  const isHeld = existsSync(held);
  if (isHeld) await removeName();

  let emptied = false;
  async function spareDisk() {
    if ((await freeBytes(tmpdir())) >= RESERVE_BYTES) return;
    emptied = true;
    await file.truncate();
  }
  const watch = setInterval(() => spareDisk().catch(() => {}), WATCH_MS).unref();

  return {
    env: { TF_LOG: 'DEBUG', TF_LOG_PATH: isHeld ? held : named },
    holdFor: (pid) => holder?.stdin?.write(`${pid}\n`),
    written() {
      if (emptied) throw new Error(`${tmpdir()} ran short of space`);
      return { path: isHeld ? `/proc/self/fd/${file.fd}` : named, start: 0, isPrivate: true };
    },
    async remove() {
      clearInterval(watch);
      holder?.stdin?.destroy();
      await file.close();
      await removeName();
    },
  };
}

/** Rejects with the reason when the command has to go without. */
export async function prepareLog(env: NodeJS.ProcessEnv): Promise<DebugLog> {
  if (Object.entries(env).some(([name, value]) => name.startsWith('TF_LOG') && value)) return usersLog(env.TF_LOG_PATH);
  if ((await freeBytes(tmpdir())) < 2 * RESERVE_BYTES) throw new Error(`${tmpdir()} is short of space`);
  return privateLog();
}
