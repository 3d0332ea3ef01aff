import type { KeptRun } from '../../shared/api/answers.ts';
import { flatRun, type Analysis } from '../../shared/model/analysis.ts';
import { formatText } from '../../shared/model/text.ts';
import { capMegabytes, makeRoom } from './cap.ts';
import { directoryAt, storedIdOf, putDirectory, type Directory } from './directory.ts';
import { changeHistory } from './history-file.ts';
import { lessonsOf } from './lessons.ts';
import { putNote } from './notes.ts';
import { pack } from './packing.ts';

type Summary = Pick<KeptRun, 'run' | 'findings' | 'headline'>;

export interface Kept {
  id: string;
  /** Tell the user: it was shortened, or older runs were dropped to make room. */
  warnings: string[];
}

/** A run that would fill the history by itself, or that no string can hold, is shortened. */
async function packToFit(whole: Analysis) {
  const packed = await pack(whole).catch((error) => {
    if (!(error instanceof RangeError)) throw error;
  });
  if (packed && packed.bytes.length <= capMegabytes() * 2 ** 20) return { ...packed, warnings: [] };
  const { analysis, warnings } = (await import('./shorten.ts')).shorten(whole);
  return { ...(await pack(analysis)), warnings };
}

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
  const { bytes, digest, warnings } = await packToFit(analysis);
  const verdicts = findings.map(({ id, confidence }) => [id, confidence]);
  const id = storedIdOf(directory.id, run.timestamp, run.outcome, verdicts, digest);
  const summary: Summary = {
    run: flatRun(run),
    findings: findings.length,
    headline: formatText(findings[0]?.headline ?? situation.title),
  };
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
    return { id, warnings: [...warnings, ...makeRoom(db, id)] };
  });
}
