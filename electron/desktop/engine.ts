// The entry of the utility process.
import type {} from 'electron';
import { serve } from '../engine/serve.ts';

const port = process.parentPort;
serve({
  post: (message) => port.postMessage(message),
  on: (listener) => port.on('message', ({ data }) => listener(data)),
});
