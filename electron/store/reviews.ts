import type { Address } from '../../shared/model/address.ts';
import { putDirectory, type Directory } from './directory.ts';
import { changeHistory, readHistory } from './history-file.ts';

/** What a reviewer has done in one directory. A digest is of masked values. */
export interface StoredMarks {
  /** By each reason's id, the digest of what it changed when it was ticked off. */
  ticks: Record<string, string>;
  approved?: { at: string; changes: [Address, digest: string][] };
}

export const readMarks = (directory: Directory): Promise<StoredMarks | undefined> =>
  readHistory((db) => {
    if (db.all("SELECT 1 FROM sqlite_master WHERE name = 'reviews'").length === 0) return undefined;
    const [row] = db.all<{ marks: string }>('SELECT marks FROM reviews WHERE directory = ?', directory.id);
    return row && JSON.parse(row.marks);
  });

export const saveMarks = (directory: Directory, marks: StoredMarks): Promise<void> =>
  changeHistory((db) => {
    putDirectory(db, directory);
    db.run('INSERT OR REPLACE INTO reviews VALUES (?, ?)', directory.id, JSON.stringify(marks));
  });
