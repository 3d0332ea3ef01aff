import { aroundAccounts } from '../../shared/redact/secrets/patterns.ts';
import { openDatabase, type Database } from './sqlite.ts';

/** The working database holds one masked run while it is open. Being disposable, it has no journal and no versions. */
export function openWorkingDatabase(file: string): Database {
  const db = openDatabase(file);
  db.exec(`
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA cache_size = -65536;

    CREATE TABLE files (path TEXT PRIMARY KEY, excerpts TEXT);

    CREATE TABLE instances (
      id INTEGER PRIMARY KEY,
      address TEXT, deposed TEXT, action TEXT, module TEXT, type TEXT, provider TEXT,
      flags INTEGER, -- a bit for each of FLAGS
      summary TEXT
    );
    CREATE INDEX instances_by_address ON instances (address);
    -- An instance's bulky columns lie apart, so that a list or a search reads only what it needs.
    CREATE TABLE resources (id INTEGER PRIMARY KEY, resource TEXT);
    CREATE TABLE search (id INTEGER PRIMARY KEY, words TEXT);

    CREATE TABLE edges (source TEXT, reader TEXT, ends TEXT, hops TEXT);
    CREATE INDEX edges_by_source ON edges (source);
    CREATE INDEX edges_by_reader ON edges (reader);

    CREATE TABLE log (
      id INTEGER PRIMARY KEY, -- from 1, without gaps
      file TEXT, line INTEGER, level INTEGER, time TEXT, resource TEXT, exchange INTEGER,
      hitch INTEGER, -- a retry, or a throttled response
      http TEXT, text TEXT
    );
    CREATE INDEX log_by_resource ON log (resource) WHERE resource IS NOT NULL;
    CREATE INDEX log_by_hitch ON log (id) WHERE hitch;
    CREATE INDEX log_by_exchange ON log (exchange) WHERE exchange IS NOT NULL;

    -- Nothing else ever opens the file, so one endless transaction spares each insert its commit.
    BEGIN;
  `);
  return db;
}

/** Conditions with their parameters; those that are false are left out. */
export type Clause = [sql: string, ...parameters: (string | number)[]] | false | undefined;

export function where(clauses: Clause[]): [sql: string, parameters: (string | number)[]] {
  const present = clauses.filter((clause) => !!clause);
  return [['1', ...present.map(([sql]) => sql)].join(' AND '), present.flatMap(([, ...parameters]) => parameters)];
}

const MOST_WORDS = 20;

/** A query's words in lower case; a quoted phrase is one. An account id is masked in what is searched, so it is left out. */
export const wordsOf = (query = ''): string[] =>
  [...query.toLowerCase().matchAll(/(?<!\S)"([^"]+)"(?!\S)|\S+/g)]
    .slice(0, MOST_WORDS)
    .flatMap(([word, phrase]) => aroundAccounts(phrase ?? word))
    .filter(Boolean);
