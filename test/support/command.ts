import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratch } from './cases.ts';

const BIN = join(import.meta.dirname, '../../dist/cli/faultline.js');

/** Starts a program with a data directory of its own, and outside a CI job even when the tests are not. */
export function start([program, ...args]: string[], options: SpawnOptions = {}) {
  const env = { ...process.env, GITHUB_ACTIONS: '', CI: '', FAULTLINE_HOME: scratch(), ...options.env };
  const child = spawn(program, args, { ...options, env });
  onTestFinished(() => void child.kill());
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name]?.setEncoding('utf8').on('data', (text) => (seen[name] += text));
  return {
    child,
    seen,
    printed: (text: string) => expect.poll(() => seen.stdout, { timeout: 50_000 }).toContain(text),
    ended: once(child, 'close').then(([status]) => ({ status, ...seen })),
  };
}

export const faultline = (args: string[], options?: SpawnOptions) => start([process.execPath, BIN, ...args], options);

/** The same on a pseudo-terminal, by the `script` of util-linux. */
export function faultlineAtTerminal(args: string[], options?: SpawnOptions) {
  const line = [process.execPath, BIN, ...args].map((word) => `'${word}'`).join(' ');
  return start(['script', '--quiet', '--return', '--command', `exec ${line}`, '/dev/null'], options);
}
