import { count } from '../../shared/model/words.ts';
import { dropEmptyDirectories } from './directory.ts';
import type { Database } from './sqlite.ts';

const DEFAULT_MB = 100;

export const capMegabytes = (): number =>
  Number(process.env.FAULTLINE_HISTORY_MB) > 0 ? Number(process.env.FAULTLINE_HISTORY_MB) : DEFAULT_MB;

const UNNOTED = 'NOT EXISTS (SELECT 1 FROM notes WHERE run = runs.id)';
const FAILED_AGAIN = `EXISTS (SELECT 1 FROM runs AS later
  WHERE later.directory = runs.directory AND later.failed = 1 AND later.kept_at > runs.kept_at)`;

/** The order in which runs go, and within each rank the oldest first. */
const HEALTHY = [`failed = 0 AND ${UNNOTED}`, 'failed = 0'];
const FAILED = [
  `failed = 1 AND ${UNNOTED} AND ${FAILED_AGAIN}`,
  `failed = 1 AND ${UNNOTED}`,
  `failed = 1 AND ${FAILED_AGAIN}`,
  'failed = 1',
];

/** Drops runs until the history is under its cap, and says so. A failure makes way only for another failure. */
export function makeRoom(db: Database, newest: string): string[] {
  const isOver = () => db.all('SELECT 1 FROM total WHERE size > ?', capMegabytes() * 2 ** 20).length > 0;
  const isFailure = db.all('SELECT 1 FROM runs WHERE id = ? AND failed', newest).length > 0;
  const dropped: string[] = [];
  for (const rank of isFailure ? [...HEALTHY, ...FAILED] : HEALTHY) {
    while (isOver()) {
      const [run] = db.all<{ id: string; name: string }>(
        `SELECT id, (SELECT name FROM directories WHERE id = directory) AS name
         FROM runs WHERE ${rank} AND id <> ? ORDER BY kept_at LIMIT 1`,
        newest,
      );
      if (!run) break;
      db.run('DELETE FROM runs WHERE id = ?', run.id);
      dropped.push(run.name);
    }
  }
  if (dropped.length === 0) return [];
  dropEmptyDirectories(db);
  const what = `${count(dropped.length, 'old run')} of ${[...new Set(dropped)].join(', ')}`;
  return [`To keep the history under ${capMegabytes()} MB, Faultline dropped ${what}.`];
}
