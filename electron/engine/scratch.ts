import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isRunning } from '../store/processes.ts';

let parent: string | undefined;

/** A new directory that only the user can read. It goes when the process ends or, after a kill, at the next start. */
export function scratchDirectory(): string {
  if (parent === undefined) {
    sweep();
    const made = (parent = mkdtempSync(join(tmpdir(), `faultline-work-${process.pid}-`)));
    process.on('exit', () => remove(made));
  }
  return mkdtempSync(join(parent, 'part-'));
}

export function remove(directory: string): void {
  try {
    rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // It is another user's, or Windows still holds a file in it: a later sweep tries again.
  }
}

function sweep(): void {
  for (const name of readdirSync(tmpdir())) {
    const pid = /^faultline-work-(\d+)-/.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) remove(join(tmpdir(), name));
  }
}
