import { createBirpc } from 'birpc';
import { memoize } from '../../shared/model/collections.ts';
import { query } from '../widgets/query.svelte.ts';
import type * as Highlight from './highlight.ts';

export type Language = 'terraform' | 'json' | undefined;

export interface Token {
  content: string;
  color?: string;
}

/** In a worker: compiling a grammar takes longer than drawing the whole page. */
const highlighter = memoize(() => {
  const worker = new Worker(new URL('./highlight-worker.ts', import.meta.url), { type: 'module' });
  return createBirpc<typeof Highlight>(
    {},
    {
      post: (data) => worker.postMessage(data),
      on: (hear) => (worker.onmessage = ({ data }) => hear(data)),
      timeout: -1,
    },
  );
});

/** The lines of a text: plain at once, and coloured when the highlighter has loaded. */
export function highlighted(source: () => [text: string, language: Language]): { readonly lines: Token[][] } {
  const coloured = query(async () => {
    const [text, language] = source();
    return language && { text, lines: await highlighter().tokenise(text, language) };
  });
  return {
    get lines() {
      const [text] = source();
      return coloured.value?.text === text ? coloured.value.lines : text.split('\n').map((content) => [{ content }]);
    },
  };
}
