import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { isatty } from 'node:tty';

export interface Outcome {
  /** As a shell would report it. */
  status: number;
  /** Both streams, in the order in which they arrived. */
  output: Buffer[];
  /** The output was too long, so its start was let go. */
  clipped: boolean;
}

/** How much output is remembered, and how far a slow reader may fall behind before the command waits for it. */
const HELD_BYTES = 128 * 1024 * 1024;
/** How long a silent pipe is left open for a daemon that the command left behind. */
const LINGER_MS = 1000;

export const statusOf = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

/** Unlike `pipe`, this goes on reading when the sink fails: a write to a closed pipe would kill Terraform. */
function drain(source: Readable, sink: Writable): void {
  const resume = () => source.resume();
  sink.removeAllListeners('error').on('error', resume).on('drain', resume);
  source.on('error', () => {});
  source.on('data', (chunk) => {
    sink.write(chunk);
    if (sink.writableLength > HELD_BYTES) source.pause();
  });
}

/** Runs the command to its end and does nothing but pass things on. */
export function relay([program = '', ...args]: string[], env: NodeJS.ProcessEnv): Promise<Outcome> {
  // A terminal sends Ctrl-C to the whole process group, and a second one makes Terraform quit without saving state.
  const sharesSignals = process.platform === 'win32' || [0, 1, 2].some(isatty);
  const child = spawn(program, args, { env, stdio: ['inherit', 'pipe', 'pipe'], detached: !sharesSignals });

  let interrupted = false;
  function interrupt(signal: NodeJS.Signals) {
    if (!interrupted && !sharesSignals) child.kill(signal);
    interrupted = true;
  }
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);

  const outcome: Outcome = { status: 0, output: [], clipped: false };
  let held = 0;
  let linger: NodeJS.Timeout | undefined;
  function remember(chunk: Buffer) {
    outcome.output.push(chunk);
    for (held += chunk.length; held > HELD_BYTES; outcome.clipped = true) held -= outcome.output.shift()?.length ?? 0;
    linger?.refresh();
  }

  return new Promise((resolve) => {
    child.on('error', ({ code, message }: NodeJS.ErrnoException) => {
      console.error(`faultline: ${program}: ${code === 'ENOENT' ? 'command not found' : message}`);
      if (child.pid === undefined) resolve({ ...outcome, status: code === 'ENOENT' ? 127 : 126 });
    });
    if (child.pid === undefined) return;
    drain(child.stdout.on('data', remember), process.stdout);
    drain(child.stderr.on('data', remember), process.stderr);

    child.on('exit', (code, signal) => {
      outcome.status = signal ? statusOf(signal) : (code ?? 1);
      // A wrapper that a signal ended may leave Terraform itself still writing to the pipes.
      if (signal || interrupted) return;
      const letGo = () => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy());
      // After one more read, in case it was we who stood still.
      linger = setTimeout(() => setImmediate(letGo), LINGER_MS);
    });
    child.on('close', () => {
      clearTimeout(linger);
      resolve(outcome);
    });
  });
}
