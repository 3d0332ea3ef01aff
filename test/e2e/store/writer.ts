// A program that writes notes to the history: `quick NAME COUNT`, or `slow NAME FILE`, which stays in the middle of
// its change, without a pause, until that file exists.
import { existsSync, writeSync } from 'node:fs';
import { directoryFor, putDirectory } from '../../../electron/store/directory.ts';
import { changeHistory } from '../../../electron/store/history-file.ts';
import { putNote, saveNote } from '../../../electron/store/notes.ts';

const [pace, name, more] = process.argv.slice(2);
const directory = directoryFor('shared', null);
const noteOf = (id: string, text = '') => ({ id, on: { finding: 'f' }, text });

if (pace === 'quick') for (let i = 0; i < Number(more); i++) await saveNote(directory, null, noteOf(`${name}${i}`));
else {
  await changeHistory((db) => {
    putDirectory(db, directory);
    // More than SQLite may then hold in memory, so part of the change is on disk.
    db.exec('PRAGMA cache_size = 10');
    putNote(db, directory.id, null, noteOf(name, 'unfinished '.repeat(100_000)));
    writeSync(1, 'changing\n');
    while (!existsSync(more)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  });
}
