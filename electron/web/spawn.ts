import { Worker } from 'node:worker_threads';
import type { EngineProcess } from '../engine/client.ts';

/** Starts the built `worker.ts`. */
export function spawnWorker(file: string): EngineProcess {
  const worker = new Worker(file);
  // The exit that follows tells the page.
  worker.on('error', (error) => console.error(`faultline: the analysis stopped: ${error.message}`));
  return {
    post: (message) => worker.postMessage(message),
    on: (listener) => worker.on('message', listener),
    onExit: (listener) => worker.on('exit', listener),
    kill: () => void worker.terminate(),
  };
}
