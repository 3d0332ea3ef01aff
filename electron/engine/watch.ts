import { basename, extname, join, resolve } from 'node:path';
import { watch } from 'chokidar';
import type { Evidence } from '../../shared/model/evidence.ts';
import { loadEvidence } from '../open/load.ts';

export interface Watched {
  /** What was opened. */
  paths: string[];
  /** The directory that the evidence's paths start from. */
  base: string;
  evidence: Evidence;
}

/** Calls back once, when a file that was read changes, or one that would be read appears in an opened directory. */
export function watchOnce({ paths, base, evidence: { files, texts } }: Watched, changed: () => void): void {
  const code = files.flatMap(({ path, format }) => (format === 'configuration' ? (texts.get(path) ?? []) : []));
  // The name of a template may be put together, but its ending is written out.
  const mayBeTemplate = (path: string) => code.some((text) => text.includes(`${extname(path) || basename(path)}"`));
  const used = files.filter(({ path, format }) => format !== 'other' || (texts.has(path) && mayBeTemplate(path)));
  const read = new Set(used.map(({ path }) => join(base, path)));

  const isEvidence = (path: string) =>
    loadEvidence([path]).then(
      (found) => found.files.some(({ format }) => format !== 'other'),
      () => false,
    );

  const watcher = watch([...paths.map((path) => resolve(path)), ...read], { ignoreInitial: true, depth: 0 });
  watcher.on('all', async (_, path) => {
    const matters = read.has(path) || mayBeTemplate(path) || (await isEvidence(path));
    if (!matters || watcher.closed) return;
    void watcher.close();
    changed();
  });
  // The system has run out of watches, or a file may not be read: the user can still reload by hand.
  watcher.on('error', () => {});
}
