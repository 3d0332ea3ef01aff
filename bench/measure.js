import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeRun } from './make-run.js';

export const BIN = join(import.meta.dirname, '../dist/cli/faultline.js');
export const SMALL_HEAP = '--max-old-space-size=512';

export const SCRATCH = mkdtempSync(join(tmpdir(), 'faultline-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true }));
process.on('SIGINT', () => process.exit(130));

/** An environment with an empty history. */
export const freshHome = () => ({ ...process.env, FAULTLINE_HOME: mkdtempSync(join(SCRATCH, 'home-')) });

const victims = new Map();

/** The directory of a run with so many instances and megabytes of log. */
export function runOf(instances, log) {
  const directory = join(SCRATCH, `${instances}-${log}`);
  if (!existsSync(directory)) victims.set(directory, makeRun(directory, instances, log));
  return directory;
}

const PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

export const node = (...args) => nodeWith({ env: freshHome() }, ...args);

export function nodeWith(options, ...args) {
  const start = performance.now();
  const ended = spawnSync(process.execPath, args, { ...options, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (ended.status !== 0 && ended.status !== 2) throw new Error(`node ${args.join(' ')} failed: ${ended.stderr}`);
  return { ...ended, ms: performance.now() - start };
}

const CPU = `data:text/javascript,process.on('exit', () => console.error('\\n', JSON.stringify(process.cpuUsage())))`;

/** `ms` is the processor time that Node takes, on all its threads. */
export function cpuOf(...args) {
  const { stdout, stderr } = node('--import', CPU, ...args);
  const { user, system } = JSON.parse(stderr.trimEnd().split('\n').at(-1));
  return { stdout, ms: (user + system) / 1000 };
}

/** Throws unless it names every victim with its origin, and nothing else. */
export function diagnose(directory, ...flags) {
  const { stdout, stderr, ms } = node('--import', PEAK, ...flags, BIN, 'diagnose', directory, '--json');
  const found = JSON.parse(stdout).findings.map(
    ({ resource, confidence, origin }) => `${resource} ${confidence} ${origin?.resource}.${origin?.attribute}`,
  );
  const wanted = victims
    .get(directory)
    .map((victim) => `${victim} proven ${victim.replace('cloud_group', 'cloud_template')}.latest_version`);
  if (found.sort().join() !== wanted.sort().join()) throw new Error(`The answer is wrong:\n${found.join('\n')}`);
  return { ms, megabytes: Number(stderr) / 1024 };
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** The median time of each. They take turns, so that a change in the machine's load falls on all alike. */
export function race(rounds, ...rivals) {
  const times = Array.from({ length: rounds }, () => rivals.map((run) => run().ms));
  return rivals.map((_, i) => median(times.map((round) => round[i])));
}

export function report(what, figure, goal, holds) {
  console.log(`${holds ? 'holds ' : 'MISSES'}  ${what.padEnd(44)}${figure.padEnd(28)}${goal}`);
  if (!holds) process.exitCode = 1;
}

export const reportRatio = (what, [ms, base], most, of) =>
  report(what, `${ms.toFixed(0)} ms, ${(ms / base).toFixed(2)}x`, `${most}x ${of}`, ms <= most * base);
