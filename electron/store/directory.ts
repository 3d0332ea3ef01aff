import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Analysis } from '../../shared/model/analysis.ts';
import type { Database } from './sqlite.ts';

/** What to open to see a directory as it is now. */
export interface Opening {
  paths: string[];
  root?: string;
}

/** What runs and notes are kept under. */
export interface Directory {
  id: string;
  name: string;
  location: string | null;
  opening: Opening | null;
}

/** Short enough to type. Hash only what is masked. */
export const storedIdOf = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 12);

const real = (path: string) => (existsSync(path) ? realpathSync.native(path) : resolve(path));

export function directoryAt(path: string, opening?: Opening): Directory {
  const location = real(path);
  return { id: storedIdOf(location), name: basename(location), location, opening: opening ?? { paths: [location] } };
}

/** For what has no place on this disk: an upload, a paste or a bundle. */
export const directoryFor = (name: string, identity: unknown): Directory => ({
  id: storedIdOf(name, identity),
  name,
  location: null,
  opening: null,
});

/** Two bundles of one run may carry different notes. */
export const directoryOfBundle = ({ overview, notes }: Analysis): Directory =>
  directoryFor(overview.name, [overview, notes]);

export function putDirectory(db: Database, { id, name, location, opening }: Directory): void {
  db.run(
    'INSERT INTO directories VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET opening = excluded.opening',
    id,
    name,
    location,
    opening && JSON.stringify(opening),
  );
}

export function getDirectory(db: Database, id: string): Directory | undefined {
  const [row] = db.all<Omit<Directory, 'opening'> & { opening: string | null }>(
    'SELECT * FROM directories WHERE id = ?',
    id,
  );
  return row && { ...row, opening: JSON.parse(row.opening ?? 'null') };
}

export function dropEmptyDirectories(db: Database): void {
  db.run(
    `DELETE FROM directories WHERE NOT EXISTS (SELECT 1 FROM runs WHERE directory = directories.id)
     AND NOT EXISTS (SELECT 1 FROM notes WHERE directory = directories.id)`,
  );
}
