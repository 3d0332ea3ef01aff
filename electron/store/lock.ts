// Node has no file locks, and the two SQLite drivers do not see each other's. So whoever wants the lock puts a claim in
// a folder, and has it if no other claim is there. A claim lasts as long as its owner, who need not renew it.
import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { storedIdOf } from './directory.ts';
import { isRunning } from './processes.ts';

const PATIENCE_MS = 45_000;
/** Of a process on another machine or in another container, only the age of its claim can be known. */
const FOREIGN_MS = 30_000;
/** By now the owner's process id has gone to another program. */
const REUSED_MS = 5 * 60_000;

/** Gives undefined if the call fails in one of these ways. */
function unless<T>(codes: string[], call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (!codes.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/** Where a process id means what it does to us. On Linux, each container counts its own. */
const machine = () => storedIdOf(hostname(), unless(['ENOENT', 'EACCES'], () => statSync('/proc/self/ns/pid'))?.ino);

/** Before the work makes anything last, it calls `confirm`, which throws if the lock was taken for abandoned. */
export async function withLock<T>(folder: string, work: (confirm: () => void) => T): Promise<T> {
  const claim = join(folder, [machine(), process.pid, randomUUID()].join('_'));
  const confirm = () => {
    if (!existsSync(claim)) throw new Error('another Faultline took its lock');
  };
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline;) {
    // The folder goes with its last claim, which may be just now.
    const descriptor = unless(['ENOENT'], () => {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      return openSync(claim, 'wx', 0o600);
    });
    if (descriptor === undefined) continue;
    try {
      writeSync(descriptor, String(descriptor));
      const others = readdirSync(folder).filter((name) => name !== basename(claim));
      if (others.every((name) => clearIfAbandoned(join(folder, name)))) return work(confirm);
    } finally {
      closeSync(descriptor);
      rmSync(claim, { force: true });
      unless(['ENOENT', 'ENOTEMPTY', 'EEXIST', 'EBUSY', 'EPERM'], () => rmdirSync(folder));
    }
    // Two that claim at once both step back, for different times.
    await sleep(5 + 40 * Math.random());
  }
  throw new Error(`another Faultline holds ${folder}`);
}

function clearIfAbandoned(claim: string): boolean {
  if (unless(['ENOENT'], () => isLive(claim))) return false;
  rmSync(claim, { force: true });
  return true;
}

function isLive(claim: string): boolean {
  const [where, pid] = basename(claim).split('_');
  const { mtimeMs, ino } = statSync(claim);
  const age = Math.abs(Date.now() - mtimeMs);
  if (where !== machine()) return age < FOREIGN_MS;
  if (age > REUSED_MS) return false;
  if (Number(pid) !== process.pid) return isRunning(Number(pid));
  // Another thread of ours. One that was terminated has had its descriptors closed.
  const descriptor = readFileSync(claim, 'utf8');
  return descriptor === '' || unless(['EBADF'], () => fstatSync(Number(descriptor)))?.ino === ino;
}
