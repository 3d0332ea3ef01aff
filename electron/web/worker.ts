import { parentPort } from 'node:worker_threads';
import { serve } from '../engine/serve.ts';

serve({ post: (message) => parentPort?.postMessage(message), on: (listener) => parentPort?.on('message', listener) });
