import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { scratch } from './cases.ts';

export const PROJECT = join(import.meta.dirname, '../..');

/** Runs the built `faultline open --no-launch` until the test ends. */
export async function startHost(args: string[] = [], env: Record<string, string> = {}) {
  const home = env.FAULTLINE_HOME ?? scratch();
  const child = spawn(process.execPath, [join(PROJECT, 'dist/cli/faultline.js'), 'open', '--no-launch', ...args], {
    env: { ...process.env, FAULTLINE_HOME: home, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const stop = async (signal: NodeJS.Signals = 'SIGTERM') => void (child.kill(signal), await exited);
  onTestFinished(() => stop());

  const printed: string[] = [];
  for await (const line of createInterface(child.stdout)) if (printed.push(line) && line.includes('Ctrl-C')) break;
  const url = /http:\S+/.exec(printed.join('\n'))?.[0];
  if (!url) throw new Error('faultline open printed no address. Has it been built?');
  return { url, home, printed, stop };
}
