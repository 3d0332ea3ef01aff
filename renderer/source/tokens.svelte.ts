import { query } from '../widgets/query.svelte.ts';

export type Language = 'terraform' | 'json' | undefined;

export interface Token {
  content: string;
  color?: string;
}

/** The lines of a text: plain at once, and coloured when the highlighter has loaded. */
export function highlighted(source: () => [text: string, language: Language]): { readonly lines: Token[][] } {
  const coloured = query(async () => {
    const [text, language] = source();
    return language && { text, lines: (await import('./highlight.ts')).tokenise(text, language) };
  });
  return {
    get lines() {
      const [text] = source();
      return coloured.value?.text === text ? coloured.value.lines : text.split('\n').map((content) => [{ content }]);
    },
  };
}
