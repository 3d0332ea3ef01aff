// What the engine does for an explorer that opens a directory: it loads it, keeps it, and answers the first questions.
import { createBirpc } from 'birpc';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';

const [directory] = process.argv.slice(2);
const worker = new Worker(join(import.meta.dirname, '../dist/cli/worker.js'));
const engine = createBirpc(
  { emit() {} },
  { post: (message) => worker.postMessage(message), on: (listener) => worker.on('message', listener), timeout: -1 },
);

function must(result) {
  if (!result.ok) throw new Error(JSON.stringify(result));
}

must(await engine.load({ target: { is: 'files', paths: [directory] }, scratch: process.env.FAULTLINE_HOME }));
for (const question of ['timeline', 'risks', 'review']) must(await engine.query(question));
await engine.finish();
await worker.terminate();
