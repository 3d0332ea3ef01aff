// The command shares our process group, so a signal may have reached it already. A second makes Terraform quit unsaved.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { startHelper } from './helper.ts';

const INTERRUPTS: NodeJS.Signals[] = ['SIGINT', 'SIGTERM'];
/** For a sender that goes from process to process, as systemd does, or from us to the group, as `timeout` does. */
const SENDER_MS = 300;

export const statusOf = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

/** Aborts, with the signal's name, at the next Ctrl-C or request to end. */
export function nextInterrupt(): AbortSignal {
  const controller = new AbortController();
  for (const signal of INTERRUPTS) process.on(signal, () => controller.abort(signal));
  return controller.signal;
}

/** Whether a signal went to the whole group: if so it ended the witness, which otherwise echoes. Undefined if it is gone. */
async function reachedGroup(witness: ChildProcess): Promise<boolean | undefined> {
  await sleep(SENDER_MS);
  if (witness.stdout && witness.exitCode === null && witness.signalCode === null) {
    witness.stdin?.write('\n');
    if (await Promise.race([once(witness.stdout, 'data'), once(witness, 'exit').then(() => false)])) return false;
  }
  return INTERRUPTS.some((signal) => signal === witness.signalCode) || undefined;
}

/** Sees to it that the first interrupt reaches the command once. No later one is passed on. */
export function forwardFirst(interrupt: AbortSignal, command: ChildProcess): void {
  // Started after the command, so that it has seen no signal that the command missed.
  const started = startHelper(`trap '' HUP QUIT USR1 USR2; exec cat`, { stdio: ['pipe', 'pipe', 'ignore'] });
  const witness = started.catch(() => undefined);
  command.on('close', async () => (await witness)?.kill('SIGKILL'));
  interrupt.addEventListener('abort', async () => {
    const idle = await witness;
    const wasTyped = interrupt.reason === 'SIGINT' && [0, 1, 2].some(isatty);
    if (!((idle && (await reachedGroup(idle))) ?? wasTyped)) command.kill(interrupt.reason);
  });
}
