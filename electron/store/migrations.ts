/** "FLTL", in the file's header. */
export const APPLICATION_ID = 0x464c544c;

/**
 * Each takes the history from the version of its position to the next. Append; never edit one that was released.
 * Only a change upgrades a history, so a query that merely reads must work on every version.
 */
export const MIGRATIONS = [
  `PRAGMA auto_vacuum = FULL;
  PRAGMA application_id = ${APPLICATION_ID};
  CREATE TABLE directories (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    location TEXT,
    opening TEXT -- JSON: what to open to see it as it is now
  ) STRICT;
  CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    directory TEXT NOT NULL REFERENCES directories ON DELETE CASCADE,
    kept_at TEXT NOT NULL,
    summary TEXT NOT NULL, -- JSON: its line in a list
    lessons TEXT NOT NULL, -- JSON: what later runs can learn from it
    analysis BLOB NOT NULL -- see packing.ts
  ) STRICT;
  CREATE TABLE notes (
    id TEXT NOT NULL,
    directory TEXT NOT NULL REFERENCES directories ON DELETE CASCADE,
    run TEXT REFERENCES runs ON DELETE SET NULL, -- the one that it was written on
    note TEXT NOT NULL, -- JSON
    PRIMARY KEY (directory, id)
  ) STRICT;`,

  // What the cap asks, answered without reading the runs.
  `ALTER TABLE runs ADD COLUMN size INTEGER AS (length(analysis) + length(lessons));
  ALTER TABLE runs ADD COLUMN failed INTEGER
    AS (summary ->> '$.findings' > 0 OR summary ->> '$.run.outcome' IN ('failed', 'plan-failed'));
  CREATE INDEX runs_by_age ON runs (failed, kept_at);
  CREATE INDEX runs_by_directory ON runs (directory, failed, kept_at);
  CREATE INDEX notes_by_run ON notes (run);
  CREATE TABLE total (size INTEGER NOT NULL) STRICT;
  INSERT INTO total SELECT coalesce(sum(size), 0) FROM runs;
  CREATE TRIGGER run_kept AFTER INSERT ON runs BEGIN UPDATE total SET size = size + new.size; END;
  CREATE TRIGGER run_dropped AFTER DELETE ON runs BEGIN UPDATE total SET size = size - old.size; END;`,

  `CREATE TABLE reviews (
    directory TEXT PRIMARY KEY REFERENCES directories ON DELETE CASCADE,
    marks TEXT NOT NULL -- JSON: see reviews.ts
  ) STRICT;`,
];
