// Changes go through a write-ahead log, which either driver recovers after a kill. A rollback journal would not do: the
// WebAssembly driver never plays one back, as it mistakes its own lock for that of a live writer.
import { closeSync, constants, copyFileSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../shared/model/limits.ts';
import { messageOf } from '../../shared/result.ts';
import { dataDirectory, makeDataDirectory } from './home.ts';
import { withLock } from './lock.ts';
import { APPLICATION_ID, MIGRATIONS } from './migrations.ts';
import { openDatabase, type Database } from './sqlite.ts';

export const historyFile = (): string => join(dataDirectory(), 'history.sqlite');
const draftFile = () => `${historyFile()}.draft`;

/** Changes nothing, so an older history is read as it is. One that does not exist reads as empty. */
export async function readHistory<T>(read: (db: Database) => T): Promise<T> {
  if (!existsSync(historyFile())) return using(':memory:', (db) => read(migrate(db, 0)));
  return locked(() =>
    using(historyFile(), (db) => {
      checkedVersion(db);
      return read(db);
    }),
  );
}

/** All of it or nothing. */
export function changeHistory<T>(change: (db: Database) => T): Promise<T> {
  return locked((confirm) => {
    const version = existsSync(historyFile()) ? using(historyFile(), checkedVersion) : 0;
    if (version < MIGRATIONS.length) upgrade(version, confirm);
    return using(historyFile(), (db) => {
      db.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; BEGIN');
      const result = change(db);
      confirm();
      db.exec('COMMIT');
      return result;
    });
  });
}

/** On a copy, which then takes the history's place in one rename: a file without a log cannot safely be given one. */
function upgrade(version: number, confirm: () => void): void {
  try {
    if (version > 0) copyFileSync(historyFile(), draftFile(), constants.COPYFILE_FICLONE);
    else closeSync(openSync(draftFile(), 'w', 0o600));
    using(draftFile(), (db) => {
      db.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF');
      if (version > 0 && pragma(db, 'quick_check') !== 'ok') throw new Error('it is damaged');
      migrate(db, version).exec('PRAGMA journal_mode = WAL');
    });
    const descriptor = openSync(draftFile(), 'r+');
    fsyncSync(descriptor);
    closeSync(descriptor);
    confirm();
    // The log of a history that was moved away must not be played into this one.
    rmSync(`${historyFile()}-wal`, { force: true });
    renameSync(draftFile(), historyFile());
  } finally {
    rmSync(draftFile(), { force: true });
  }
}

function migrate(db: Database, version: number): Database {
  for (const migration of MIGRATIONS.slice(version)) db.exec(migration);
  db.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  return db;
}

const pragma = (db: Database, name: string) => db.all<Record<string, unknown>>(`PRAGMA ${name}`)[0]?.[name];

function checkedVersion(db: Database): number {
  if (pragma(db, 'application_id') !== APPLICATION_ID) throw new Error('it is not a history');
  const version = Number(pragma(db, 'user_version'));
  if (version > MIGRATIONS.length) {
    throw new Refusal(`The history in ${historyFile()} was written by a newer Faultline, and is left untouched.`);
  }
  if (version < 1) throw new Error('it is damaged');
  return version;
}

/** Closing undoes what was not committed, moves the rest from the log into the file, and deletes the log. */
function using<T>(file: string, work: (db: Database) => T): T {
  const db = openDatabase(file);
  try {
    // A log otherwise needs shared memory, which the WebAssembly driver and network drives lack.
    db.exec('PRAGMA locking_mode = EXCLUSIVE');
    return work(db);
  } finally {
    db.close();
  }
}

async function locked<T>(work: (confirm: () => void) => T): Promise<T> {
  try {
    makeDataDirectory();
    return await withLock(join(dataDirectory(), 'history.lock'), (confirm) => {
      // With the lock ours, these can only be the remains of a kill.
      for (const remains of [`${historyFile()}.lock`, `${draftFile()}.lock`, `${draftFile()}-wal`, draftFile()]) {
        rmSync(remains, { recursive: true, force: true });
      }
      return work(confirm);
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`The history in ${historyFile()} cannot be used, and is left untouched: ${messageOf(error)}.`);
  }
}
