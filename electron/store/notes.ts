import { existsSync } from 'node:fs';
import type { Note } from '../../shared/model/analysis.ts';
import { upgradeNote, VERSION } from '../../shared/model/upgrade.ts';
import { messageOf } from '../../shared/result.ts';
import { dropEmptyDirectories, putDirectory, type Directory } from './directory.ts';
import { changeHistory, historyFile, readHistory } from './history-file.ts';
import type { Database } from './sqlite.ts';

/** Oldest first. */
export const readNotes = (directory: Directory): Promise<Note[]> =>
  readHistory((db) =>
    db
      .all<{ note: string }>('SELECT note FROM notes WHERE directory = ? ORDER BY rowid', directory.id)
      .map(({ note }) => JSON.parse(note))
      .map(({ version, ...note }) => (version ? note : upgradeNote(note))),
  );

/** For a command, which leaves nothing on disk. */
export const recallNotes = async (directory: Directory): Promise<Note[]> =>
  existsSync(historyFile())
    ? readNotes(directory).catch((error) => {
        console.error(`faultline: notes are left out. ${messageOf(error)}`);
        return [];
      })
    : [];

export const saveNote = (directory: Directory, run: string | null, note: Note): Promise<void> =>
  changeHistory((db) => {
    putDirectory(db, directory);
    putNote(db, directory.id, run, note);
  });

export const deleteNote = (directory: Directory, id: string): Promise<void> =>
  changeHistory((db) => {
    db.run('DELETE FROM notes WHERE directory = ? AND id = ?', directory.id, id);
    dropEmptyDirectories(db);
  });

/** The run may have been erased since it was opened. */
export function putNote(db: Database, directory: string, run: string | null, note: Note): void {
  db.run(
    `INSERT INTO notes VALUES (?, ?, (SELECT id FROM runs WHERE id = ?), ?)
     ON CONFLICT DO UPDATE SET note = excluded.note`,
    ...[note.id, directory, run, JSON.stringify({ version: VERSION, ...note })],
  );
}
