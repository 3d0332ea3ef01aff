// A change is made to a copy, which then takes the history's place in one rename. SQLite's own protection does not
// suffice here: the two drivers do not see each other's locks, and the WebAssembly one never rolls back the journal of
// a killed process, as it mistakes its own lock for that of a live writer.
import { closeSync, constants, copyFileSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../shared/model/limits.ts';
import { messageOf } from '../../shared/result.ts';
import { dataDirectory, makeDataDirectory } from './home.ts';
import { APPLICATION_ID, MIGRATIONS } from './migrations.ts';
import { openDatabase, type Database } from './sqlite.ts';

/** A lock this old was left by a process that is gone. */
const STALE_MS = 10_000;
const PATIENCE_MS = 30_000;

export const historyFile = (): string => join(dataDirectory(), 'history.sqlite');
const draftFile = () => `${historyFile()}.draft`;

/** Leaves the disk as it was. A history that does not exist reads as empty. */
export async function readHistory<T>(read: (db: Database) => T): Promise<T> {
  if (!existsSync(historyFile())) return using(':memory:', (db) => read(migrate(db, 0)));
  return locked(() => {
    const version = checkedVersion();
    return version === MIGRATIONS.length ? using(historyFile(), read) : onDraft(version, read);
  });
}

/** All of it or nothing. */
export function changeHistory<T>(change: (db: Database) => T): Promise<T> {
  return locked(() => onDraft(existsSync(historyFile()) ? checkedVersion() : 0, change, publish));
}

function onDraft<T>(version: number, work: (db: Database) => T, then?: () => void): T {
  try {
    if (version > 0) copyFileSync(historyFile(), draftFile(), constants.COPYFILE_FICLONE);
    else closeSync(openSync(draftFile(), 'w', 0o600));
    const result = using(draftFile(), (db) => {
      db.exec(
        'PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON',
      );
      return work(migrate(db, version));
    });
    then?.();
    return result;
  } finally {
    rmSync(draftFile(), { force: true });
  }
}

function publish(): void {
  const descriptor = openSync(draftFile(), 'r+');
  fsyncSync(descriptor);
  closeSync(descriptor);
  renameSync(draftFile(), historyFile());
}

function migrate(db: Database, version: number): Database {
  for (const migration of MIGRATIONS.slice(version)) db.exec(migration);
  db.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  return db;
}

function checkedVersion(): number {
  return using(historyFile(), (db) => {
    const pragma = (name: string) => db.all<Record<string, unknown>>(`PRAGMA ${name}`)[0]?.[name];
    if (pragma('application_id') !== APPLICATION_ID) throw new Error('it is not a history');
    const version = Number(pragma('user_version'));
    if (version > MIGRATIONS.length) {
      throw new Refusal(`The history in ${historyFile()} was written by a newer Faultline, and is left untouched.`);
    }
    if (version < 1 || pragma('quick_check') !== 'ok') throw new Error('it is damaged');
    return version;
  });
}

function using<T>(file: string, work: (db: Database) => T): T {
  const db = openDatabase(file);
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** The work is synchronous, so nothing else that this thread has to do can prolong the lock. */
async function locked<T>(work: () => T): Promise<T> {
  try {
    makeDataDirectory();
    const release = await acquire();
    try {
      // With the lock ours, these can only be the remains of a kill.
      for (const remains of [`${historyFile()}.lock`, `${draftFile()}.lock`, draftFile()]) {
        rmSync(remains, { recursive: true, force: true });
      }
      return work();
    } finally {
      release();
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`The history in ${historyFile()} cannot be used, and is left untouched: ${messageOf(error)}.`);
  }
}

async function acquire(): Promise<() => void> {
  // Imported here, as `diagnose` asks the history on every start and mostly finds none.
  const { lockSync } = await import('proper-lockfile');
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return lockSync(join(dataDirectory(), 'history'), { realpath: false, stale: STALE_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED' || Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}
