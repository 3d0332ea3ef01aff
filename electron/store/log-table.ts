import type { Page } from '../../shared/api/answers.ts';
import type { LogFilter } from '../../shared/api/arguments.ts';
import { LEVELS, type LogRecord } from '../../shared/model/log.ts';
import type { Place } from '../../shared/model/place.ts';
import { slices } from './slices.ts';
import type { Database } from './sqlite.ts';
import { where, wordsOf, type Clause } from './working-schema.ts';

interface Row extends Pick<LogRecord, 'file' | 'line' | 'text'> {
  level: number;
  time: string | null;
  resource: string | null;
  http: string | null;
}

const recordOf = ({ file, line, level, time, text, resource, http }: Row): LogRecord => ({
  file,
  line,
  level: LEVELS[level] ?? 'trace',
  time: time ?? undefined,
  text,
  resource: resource ?? undefined,
  http: http ? JSON.parse(http) : undefined,
});

/** The ids that pass a filter, among those up to `scanned`. */
interface Matches {
  ids: number[];
  scanned: number;
}

const SCAN_ROWS = 20_000;
const REMEMBERED_FILTERS = 4;

/** The log records of the working database. A filter scans them once, after which any window is a lookup. */
export class LogTable {
  readonly #db: Database;
  readonly #matches = new Map<string, Matches>();
  readonly #lastLines = new Map<string, number>();
  #count = 0;

  constructor(db: Database) {
    this.#db = db;
  }

  add({ file, line, level, time, resource, http, text }: LogRecord): void {
    this.#lastLines.set(file, line);
    this.#db.run(
      'INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[++this.#count, file, line, LEVELS.indexOf(level), time ?? null, resource ?? null],
      ...[http?.exchange ?? null, http?.retry || http?.throttled ? 1 : 0, http ? JSON.stringify(http) : null],
      // The WebAssembly driver would end the text at a NUL.
      text.replaceAll('\0', '␀'),
    );
    if (resource && http?.role === 'response') this.#claim(file, http.exchange, resource);
  }

  /** A request to create something may name it nowhere, and is known by its response. */
  #claim(file: string, exchange: number, resource: string): void {
    const sql = 'UPDATE log SET resource = ? WHERE exchange = ? AND file = ? AND resource IS NULL RETURNING id';
    if (this.#db.all(sql, resource, exchange, file).length === 0) return;
    for (const key of this.#matches.keys()) if (key.includes(JSON.stringify(resource))) this.#matches.delete(key);
  }

  /** The retries and the throttled responses, without their text. */
  hitches(): LogRecord[] {
    const sql = `SELECT file, line, level, resource, http, '' AS text FROM log WHERE hitch ORDER BY id`;
    return this.#db.all<Row>(sql).map(recordOf);
  }

  isPast({ file, line = 1 }: Place): boolean {
    return (this.#lastLines.get(file) ?? 0) > line;
  }

  async page(filter: LogFilter, offset: number, limit: number): Promise<Page<LogRecord>> {
    const ids = await this.#passing(filter);
    const sql = 'SELECT * FROM log WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id';
    const rows = this.#db.all<Row>(sql, JSON.stringify(ids.slice(offset, offset + limit)));
    return { total: ids.length, rows: rows.map(recordOf) };
  }

  /** That of the last record to pass the filter at or before the place. */
  async offsetOf(filter: LogFilter, { file, line = 1 }: Place): Promise<number> {
    const sql = 'SELECT coalesce(max(id), 0) AS id FROM log WHERE file = ? AND line <= ?';
    const [{ id: holder = 0 } = {}] = this.#db.all<{ id: number }>(sql, file, line);
    const ids = await this.#passing(filter);
    return Math.max(
      0,
      ids.findLastIndex((id) => id <= holder),
    );
  }

  exchange(file: string, exchange: number): LogRecord[] {
    return this.#db
      .all<Row>('SELECT * FROM log WHERE exchange = ? AND file = ? ORDER BY id', exchange, file)
      .map(recordOf);
  }

  async #passing({ level, resource, text, http, within }: LogFilter): Promise<number[]> {
    const [condition, parameters] = where([
      level && ['level >= ?', LEVELS.indexOf(level)],
      resource !== undefined && ['resource = ?', resource],
      http && ['exchange IS NOT NULL'],
      within && ['file = ? AND line BETWEEN ? AND ?', within.file, within.line, within.lastLine],
      ...wordsOf(text).map((word): Clause => [`text LIKE ? ESCAPE '\\'`, `%${word.replace(/[%_\\]/g, '\\$&')}%`]),
    ]);
    const matches = this.#remembered(JSON.stringify([condition, parameters]));
    const sql = `SELECT json_group_array(id ORDER BY id) AS ids FROM log WHERE ${condition} AND id > ? AND id <= ?`;
    // Two calls with one filter share the scan.
    await slices(this.#unscanned(matches), (range) => {
      for (const { ids } of this.#db.all<{ ids: string }>(sql, ...parameters, ...range))
        matches.ids.push(...JSON.parse(ids));
    });
    return matches.ids;
  }

  *#unscanned(matches: Matches): Iterable<[number, number]> {
    const end = this.#count;
    while (matches.scanned < end)
      yield [matches.scanned, (matches.scanned = Math.min(end, matches.scanned + SCAN_ROWS))];
  }

  #remembered(key: string): Matches {
    const matches = this.#matches.get(key) ?? { ids: [], scanned: 0 };
    this.#matches.delete(key);
    this.#matches.set(key, matches);
    for (const old of [...this.#matches.keys()].slice(0, -REMEMBERED_FILTERS)) this.#matches.delete(old);
    return matches;
  }
}
