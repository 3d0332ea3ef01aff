import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { messageOf } from '../../../shared/result.ts';
import { warn } from '../capture.ts';

/** Whoever waits for us wants the command's status, so nothing that can be caught may end us with another. */
export function persevere(): void {
  process.removeAllListeners('uncaughtException').on('uncaughtException', (error) => warn(messageOf(error)));
  // SIGUSR1 would open Node's debugger.
  for (const signal of ['SIGHUP', 'SIGQUIT', 'SIGUSR1', 'SIGUSR2']) process.on(signal, () => {});
  // Node restores each open terminal as it exits, and aborts if that one has hung up.
  const terminals = [0, 1, 2].filter(isatty);
  process.on('exit', () => terminals.filter((fd) => !isatty(fd)).forEach((fd) => closeSync(fd)));
}
