import type { Note } from '../../shared/model/analysis.ts';
import { dropEmptyShelves, putShelf, type Shelf } from './directory.ts';
import { changeHistory, readHistory } from './history-file.ts';
import type { Database } from './sqlite.ts';

/** Oldest first. */
export const readNotes = (shelf: Shelf): Promise<Note[]> =>
  readHistory((db) =>
    db
      .all<{ note: string }>('SELECT note FROM notes WHERE directory = ? ORDER BY rowid', shelf.id)
      .map(({ note }) => JSON.parse(note)),
  );

export const saveNote = (shelf: Shelf, run: string | null, note: Note): Promise<void> =>
  changeHistory((db) => {
    putShelf(db, shelf);
    putNote(db, shelf.id, run, note);
  });

export const deleteNote = (shelf: Shelf, id: string): Promise<void> =>
  changeHistory((db) => {
    db.run('DELETE FROM notes WHERE directory = ? AND id = ?', shelf.id, id);
    dropEmptyShelves(db);
  });

/** The run may have been erased since it was opened. */
export function putNote(db: Database, shelf: string, run: string | null, note: Note): void {
  db.run(
    `INSERT INTO notes VALUES (?, ?, (SELECT id FROM runs WHERE id = ?), ?)
     ON CONFLICT DO UPDATE SET note = excluded.note`,
    ...[note.id, shelf, run, JSON.stringify(note)],
  );
}
