import type { KeptRun } from '../../shared/api.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import { count } from '../../shared/model/words.ts';
import { directoryAt, dropEmptyDirectories, idOf, putDirectory, type Directory } from './directory.ts';
import { changeHistory } from './history-file.ts';
import { lessonsOf } from './lessons.ts';
import { putNote } from './notes.ts';
import { pack } from './packing.ts';
import type { Database } from './sqlite.ts';

export type Summary = Pick<KeptRun, 'run' | 'findings' | 'headline'>;

export interface Kept {
  id: string;
  /** Tell the user: older runs were dropped to make room. */
  warnings: string[];
}

const DEFAULT_CAP_MB = 100;
const capMegabytes = () =>
  Number(process.env.FAULTLINE_HISTORY_MB) > 0 ? Number(process.env.FAULTLINE_HISTORY_MB) : DEFAULT_CAP_MB;

/** Keeps a masked analysis. Throws a `Refusal` when the history cannot be used. */
export const keepRun = (path: string, analysis: Analysis): Promise<Kept> => keepOn(directoryAt(path), analysis);

/**
 * The same values with the same verdicts are the same run. Anything else is kept beside it and never in its place:
 * what is left in a directory after a retry must not replace what was there at the failure.
 */
export async function keepOn(
  directory: Directory,
  analysis: Analysis,
  notesWrittenOnIt: Iterable<string> = [],
): Promise<Kept> {
  const { run, findings, situation } = analysis.overview;
  const { bytes, digest } = await pack(analysis);
  const verdicts = findings.map(({ id, confidence }) => [id, confidence]);
  const id = idOf(directory.id, run.timestamp, run.outcome, verdicts, digest);
  const summary: Summary = { run, findings: findings.length, headline: findings[0]?.headline ?? situation.title };
  const lessons = JSON.stringify(lessonsOf(analysis));
  return changeHistory((db) => {
    const isNew = db.all('SELECT 1 FROM runs WHERE id = ?', id).length === 0;
    putDirectory(db, directory);
    db.run(
      'INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET kept_at = excluded.kept_at',
      ...[id, directory.id, new Date().toISOString(), JSON.stringify(summary), lessons, bytes],
    );
    if (isNew) for (const note of analysis.notes) putNote(db, directory.id, id, note);
    for (const note of notesWrittenOnIt) db.run('UPDATE notes SET run = ? WHERE id = ? AND run IS NULL', id, note);
    return { id, warnings: makeRoom(db, id) };
  });
}

function makeRoom(db: Database, newest: string): string[] {
  const runs = db.all<{ id: string; name: string; bytes: number }>(
    `SELECT runs.id, name, length(analysis) + length(lessons) AS bytes
     FROM runs JOIN directories ON directories.id = directory
     ORDER BY EXISTS (SELECT 1 FROM notes WHERE run = runs.id), kept_at`,
  );
  let excess = runs.reduce((sum, { bytes }) => sum + bytes, 0) - capMegabytes() * 2 ** 20;
  const dropped: string[] = [];
  for (const { id, name, bytes } of runs.filter(({ id }) => id !== newest)) {
    if (excess <= 0) break;
    db.run('DELETE FROM runs WHERE id = ?', id);
    excess -= bytes;
    dropped.push(name);
  }
  if (dropped.length === 0) return [];
  dropEmptyDirectories(db);
  const what = `${count(dropped.length, 'old run')} of ${[...new Set(dropped)].join(', ')}`;
  return [`To keep the history under ${capMegabytes()} MB, Faultline dropped ${what}.`];
}
