// What a full history costs: 100 MB of small runs, which is the most rows, of twenty directories.
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { BIN, freshHome, nodeWith, race, reportRatio } from './measure.js';

const CAP = 100 * 2 ** 20;

function change({ FAULTLINE_HOME }, sql) {
  const db = new sqlite.Database(join(FAULTLINE_HOME, 'history.sqlite'));
  db.exec(`PRAGMA locking_mode = EXCLUSIVE; ${sql}`);
  db.close();
}

const FILL = `
  WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 19)
  INSERT INTO directories SELECT n, 'other', NULL, NULL FROM numbers;
  WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < (SELECT ${CAP} / size FROM total))
  INSERT INTO runs SELECT 'copy' || n, iif(n % 20, n % 20, directory), printf('2020-%08d', n), summary, lessons, analysis
  FROM runs, numbers`;

export function history(cwd) {
  const replay = ['--', process.execPath, '-p', 'fs.readFileSync("apply.txt", "utf8")'];
  const keep = (env) => nodeWith({ cwd, env }, BIN, 'run', ...replay);
  const [full, single] = [freshHome(), freshHome()];
  [full, single].forEach(keep);
  change(full, FILL);

  function keepInFull() {
    // Under another id, so that the next is a new run.
    change(full, `UPDATE runs SET id = 'copy' || hex(randomblob(8)) WHERE id NOT LIKE 'copy%'`);
    const ended = keep(full);
    if (!ended.stderr.includes('dropped')) throw new Error(`The history was not full: ${ended.stderr}`);
    return ended;
  }
  reportRatio(
    'run, keeping in a full history',
    race(7, keepInFull, () => keep(freshHome())),
    1.5,
    'an empty one',
  );
  const diagnoseWith = (env) => () => nodeWith({ env }, BIN, 'diagnose', cwd);
  reportRatio(
    'diagnose, with a full history',
    race(7, diagnoseWith(full), diagnoseWith(single)),
    1.5,
    'one of one run',
  );
}
