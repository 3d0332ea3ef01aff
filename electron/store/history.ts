import type { KeptDirectory, KeptRun } from '../../shared/api/answers.ts';
import { groupBy } from '../../shared/model/collections.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { dropEmptyDirectories, getDirectory, type Directory } from './directory.ts';
import { changeHistory, readHistory } from './history-file.ts';
import { unpack, type LazyAnalysis } from './packing.ts';
import type { Database } from './sqlite.ts';

interface RunRow {
  id: string;
  directory: string;
  keptAt: string;
  summary: string;
  notes: number;
  bytes: number;
}
const RUN_COLUMNS = `id, directory, kept_at AS keptAt, summary, length(analysis) AS bytes,
  (SELECT count(*) FROM notes WHERE run = runs.id) AS notes`;
const keptRunOf = ({ id, keptAt, summary, notes, bytes }: RunRow): KeptRun => ({
  id,
  keptAt,
  notes,
  bytes,
  ...JSON.parse(summary),
});

export const listHistory = (): Promise<KeptDirectory[]> =>
  readHistory((db) => {
    const rows = db.all<RunRow>(`SELECT ${RUN_COLUMNS} FROM runs ORDER BY kept_at DESC`);
    const runs = groupBy(rows, ({ directory }) => directory);
    const directories = db.all<Omit<KeptDirectory, 'runs'>>(
      `SELECT id, name, location, (SELECT count(*) FROM notes WHERE directory = directories.id) AS notes
       FROM directories ORDER BY (SELECT max(kept_at) FROM runs WHERE directory = directories.id) DESC`,
    );
    return directories.map((directory) => ({ ...directory, runs: (runs.get(directory.id) ?? []).map(keptRunOf) }));
  });

export interface Entry {
  directory: Directory;
  /** Absent when the id is that of a directory. */
  run?: { kept: KeptRun; analysis: LazyAnalysis };
}

export const findEntry = (id: string): Promise<Entry> =>
  readHistory((db) => {
    const [row] = db.all<RunRow & { analysis: Uint8Array }>(
      `SELECT ${RUN_COLUMNS}, analysis FROM runs WHERE id = ?`,
      id,
    );
    const directory = getDirectory(db, row?.directory ?? id);
    if (!directory) throw new Refusal('That is no longer in the history.');
    return { directory, run: row && { kept: keptRunOf(row), analysis: unpack(row.analysis) } };
  });

export interface Erased {
  runs: number;
  notes: number;
}

/** Erases runs, with the notes written on them, and whole directories. Nothing is erased if one id is unknown. */
export const erase = (ids: string[]): Promise<Erased> =>
  changeHistory((db) => {
    const known = (id: string) => db.all('SELECT 1 FROM runs WHERE id = ?', id).length > 0 || getDirectory(db, id);
    if (!ids.every(known)) throw new Refusal('That is no longer in the history.');
    const before = countsOf(db);
    for (const id of ids) {
      db.run('DELETE FROM notes WHERE run = ?', id);
      db.run('DELETE FROM runs WHERE id = ?', id);
      db.run('DELETE FROM directories WHERE id = ?', id);
    }
    dropEmptyDirectories(db);
    const after = countsOf(db);
    return { runs: before.runs - after.runs, notes: before.notes - after.notes };
  });

const countsOf = (db: Database): Erased => ({
  runs: db.all('SELECT 1 FROM runs').length,
  notes: db.all('SELECT 1 FROM notes').length,
});
