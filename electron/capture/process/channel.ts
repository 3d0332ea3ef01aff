// A write to a pipe that nobody reads kills Terraform. So it writes to a helper that outlives us, and never to us.
import { execFile } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { promisify } from 'node:util';
import { startHelper, UNSTOPPABLE } from './helper.ts';

/** Copies to us until we hang up descriptor 3 or die. Then it copies to the console, and if that is gone, to nowhere. */
const SCRIPT = `${UNSTOPPABLE}
exec 4<&0 5>&2 2>/dev/null
cat <&4 5>&- &
exec >&5
read -r _ <&3
kill -KILL $!
cat
exec cat >/dev/null`;

/** The way of one of the command's streams to the console. */
export interface Channel {
  /** For the command's `stdio`. */
  inlet: number | Writable;
  /** Once the command has its own copy. */
  closeInlet(): void;
  /** Destroying it leaves whatever is still to come to the helper. */
  outlet: Readable;
}

/** Node's own pipes are sockets, which a script cannot open again as `/dev/stderr`. */
async function realPipe(parent: string): Promise<{ read: number; write: number }> {
  const directory = await mkdtemp(join(parent, 'faultline-run-'));
  try {
    const path = join(directory, 'pipe');
    await promisify(execFile)('mkfifo', ['-m', '600', path]);
    return { read: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), write: openSync(path, 'w') };
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

export async function openChannel(console: 1 | 2): Promise<Channel> {
  const pipe = await realPipe(tmpdir())
    .catch(() => realPipe('/tmp'))
    .catch(() => undefined);
  // Handing the console over as one of the first three also undoes Node's making it non-blocking for all who share it.
  const helper = await startHelper(SCRIPT, { stdio: [pipe?.read ?? 'pipe', 'pipe', console, 'pipe'], detached: true });
  if (pipe) closeSync(pipe.read);
  const [socket, outlet, , lifeline] = helper.stdio;
  const inlet = pipe?.write ?? socket;
  if (inlet === null || !outlet) throw new Error('no pipe could be made');
  outlet.on('close', () => lifeline?.destroy());
  return {
    inlet,
    closeInlet: () => (typeof inlet === 'number' ? closeSync(inlet) : inlet.destroy()),
    outlet,
  };
}
