import type { ChildProcess } from 'node:child_process';
import { fstatSync } from 'node:fs';
import type { Readable } from 'node:stream';
import spawn from 'cross-spawn';
import { warn, type Optional } from '../capture.ts';
import { openChannel, type Channel } from './channel.ts';
import { descriptorsFrom3 } from './descriptors.ts';
import { forwardFirst, statusOf } from './interrupts.ts';
import { deafToHangUp } from './launcher.ts';
import { Transcript } from './transcript.ts';

export interface Launch {
  command: string[];
  env: NodeJS.ProcessEnv;
  /** Those above 2 that the command is to have. */
  descriptors: number[];
  /** If it has aborted, the command is not started. */
  interrupt: AbortSignal;
  onStart?(pid: number): void;
}

interface Outcome {
  /** As a shell would report it. */
  status: number;
  /** Absent if the command was not started. */
  transcript?: Transcript;
}

/** How long a silent pipe is listened to for a daemon that the command left behind. */
const LINGER_MS = 1000;
const WINDOWS = process.platform === 'win32';

/** Streams that go to one place share a channel, and so keep their order. */
async function openChannels(optional: Optional): Promise<(Channel | undefined)[]> {
  const [out, err] = [fstatSync(1, { bigint: true }), fstatSync(2, { bigint: true })];
  const streams: (1 | 2)[] = out.dev === err.dev && out.ino === err.ino ? [1] : [1, 2];
  return Promise.all(streams.map((fd) => optional('the console output', () => openChannel(fd))));
}

function exitOf(child: ChildProcess, program: string): Promise<number> {
  return new Promise((resolve) => {
    child.on('exit', (code, signal) => resolve(signal ? statusOf(signal) : (code ?? 1)));
    child.on('error', ({ code, message, syscall }: NodeJS.ErrnoException) => {
      warn(`${program}: ${code === 'ENOENT' ? 'command not found' : message}`);
      if (syscall !== 'kill') resolve(code === 'ENOENT' ? 127 : 126);
    });
  });
}

function letGoWhenSilent(source: Readable): void {
  // After one more read, in case it was we who stood still.
  const linger = setTimeout(() => setImmediate(() => source.isPaused() || source.destroy()), LINGER_MS).unref();
  for (const event of ['data', 'resume']) source.on(event, () => linger.refresh());
}

/** Runs the command to its end, in our process group and at our terminal, and does nothing but pass things on. */
export async function relay(launch: Launch, optional: Optional): Promise<Outcome> {
  const { command, env, descriptors, interrupt } = launch;
  const [[program = '', ...args], channels] = WINDOWS
    ? [command, []]
    : await Promise.all([deafToHangUp(command), openChannels(optional)]);
  const closeInlets = () => channels.forEach((channel) => channel?.closeInlet());
  if (interrupt.aborted) {
    closeInlets();
    return { status: statusOf(interrupt.reason) };
  }

  const inlets = [channels[0], channels.at(-1)].map((channel) => channel?.inlet ?? (WINDOWS ? 'pipe' : 'inherit'));
  const rest = descriptorsFrom3(new Map(descriptors.map((fd) => [fd, fd])));
  const child = spawn(program, args, { env, stdio: ['inherit', ...inlets, ...rest] });
  const exit = exitOf(child, command[0] ?? '');
  closeInlets();
  if (child.pid) launch.onStart?.(child.pid);
  // On Windows the console tells every process of Ctrl-C, and all that we could send is a kill.
  if (!WINDOWS) forwardFirst(interrupt, child);

  const transcript = new Transcript();
  const sources = WINDOWS ? [child.stdout, child.stderr] : channels.map((channel) => channel?.outlet);
  const copied = sources.map((source, index) => source && transcript.copy(source, index === 0 ? 1 : 2));
  const status = await exit;
  // A wrapper that a signal ended may leave Terraform itself still at work.
  if (!child.signalCode && !interrupt.aborted) sources.forEach((source) => source && letGoWhenSilent(source));
  await Promise.all(copied);
  return { status, transcript };
}
