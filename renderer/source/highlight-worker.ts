import { createBirpc } from 'birpc';
import { tokenise } from './highlight.ts';

createBirpc(
  { tokenise },
  { post: (data) => postMessage(data), on: (hear) => addEventListener('message', ({ data }) => hear(data)) },
);
