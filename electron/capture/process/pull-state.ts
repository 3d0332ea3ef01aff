import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { buffer } from 'node:stream/consumers';
import spawn from 'cross-spawn';
import { descriptorsFrom3, INHERITED } from './descriptors.ts';

const PULL_SECONDS = 30;

/** The state, which stays in memory because OpenTofu has decrypted it. Empty before the first apply. */
export async function pullState(
  [program = '', ...args]: string[],
  env: NodeJS.ProcessEnv,
  cancel: AbortSignal,
  seconds = PULL_SECONDS,
): Promise<Buffer> {
  if (cancel.aborted) throw new Error('we were interrupted');
  // Without input, descriptors or a terminal it can take nothing from the apply, and ask nothing.
  const nothing = openSync(devNull, 'r');
  const hidden = descriptorsFrom3(new Map(INHERITED.map((fd) => [fd, nothing])));
  // In a group of its own it can be ended with its children.
  const grouped = process.platform !== 'win32';
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'ignore', ...hidden], detached: grouped });
  closeSync(nothing);
  await once(child, 'spawn');

  let reason: string | undefined;
  function giveUp(why: string) {
    reason = why;
    child.stdout?.destroy();
    // `state pull` heeds no gentler signal.
    if (child.pid && child.exitCode === null) process.kill(grouped ? -child.pid : child.pid, 'SIGKILL');
  }
  const timer = setTimeout(giveUp, seconds * 1000, `gave no answer in ${seconds} s`);
  const onCancel = () => giveUp('was interrupted');
  cancel.addEventListener('abort', onCancel);

  const [state, [code]] = await Promise.all([
    child.stdout && buffer(child.stdout).catch(() => null),
    once(child, 'close'),
  ]);
  clearTimeout(timer);
  cancel.removeEventListener('abort', onCancel);
  if (reason || code !== 0) throw new Error(`\`state pull\` ${reason ?? 'failed'}`);
  return state ?? Buffer.alloc(0);
}
