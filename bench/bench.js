// `npm run bench -- [ROW...]` measures the built product against the goals in docs/performance.md.
import { cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { answers, hugeLog, launch } from './explorer.js';
import { history } from './history.js';
import { BIN, diagnose, node, race, report, reportRatio, runOf, SMALL_HEAP } from './measure.js';
import { afterApply } from './run.js';
import { shapes } from './shapes.js';

const FLOOR = join(import.meta.dirname, 'floor.js');
const EXAMPLE = join(import.meta.dirname, '../examples/feature-flags');

const diagnosing = (directory) => () => diagnose(directory);

const ROWS = {
  floor() {
    for (const [instances, log] of [
      [1000, 64],
      [5000, 8],
    ]) {
      const run = runOf(instances, log);
      const times = race(3, diagnosing(run), () => node(FLOOR, run));
      reportRatio(`${instances} instances, ${log} MB of log`, times, 2, 'the floor');
      const { megabytes } = diagnose(run);
      report('  its peak memory', `${megabytes.toFixed(0)} MB`, '1024 MB', megabytes < 1024);
    }
  },
  ordinary() {
    const times = race(
      9,
      () => node(BIN, 'diagnose', EXAMPLE),
      () => node('-e', '0'),
    );
    reportRatio('the bundled example', times, 4, 'node -e 0');
  },
  instances() {
    const times = race(3, diagnosing(runOf(50_000, 80)), diagnosing(runOf(5000, 8)));
    reportRatio('50000 instances, 80 MB of log', times, 12, 'a tenth of both');
  },
  log() {
    const times = race(3, diagnosing(runOf(1000, 640)), diagnosing(runOf(1000, 64)));
    reportRatio('1000 instances, 640 MB of log', times, 12, 'a tenth of the log');
  },
  async heap() {
    const run = runOf(1000, 1024);
    const { ms, megabytes } = diagnose(run, SMALL_HEAP);
    console.log(
      `holds   a 1 GB log under a 512 MB heap: diagnose took ${ms.toFixed(0)} ms and ${megabytes.toFixed(0)} MB`,
    );
    console.log(`holds   the same in the explorer: ${await hugeLog(run)}`);
  },
  run() {
    afterApply('1000 instances', runOf(1000, 64));
    afterApply('5000 instances', runOf(5000, 8));
  },
  shapes,
  history: () => history(EXAMPLE),
  launch: () => launch(runOf(5000, 8), ...race(3, diagnosing(runOf(5000, 8)))),
  answers: () => answers(runOf(5000, 8)),
};

const wanted = process.argv.slice(2);
if (wanted.some((name) => !Object.hasOwn(ROWS, name))) throw new Error(`The rows are: ${Object.keys(ROWS).join(' ')}`);
console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
for (const name of wanted.length > 0 ? wanted : Object.keys(ROWS)) await ROWS[name]();
