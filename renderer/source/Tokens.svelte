<script lang="ts">
  import type { Token } from './tokens.svelte.ts';

  let { tokens }: { tokens: Token[] } = $props();
</script>

<code>
  {#each tokens as { content, color }, i (i)}<span style:color>{content}</span>{/each}
</code>

<style>
  code {
    --code-foreground: var(--text);
    --code-token-comment: var(--muted);
    --code-token-constant: var(--accent);
    --code-token-function: var(--unknown);
    --code-token-keyword: var(--replace);
    --code-token-parameter: var(--text);
    --code-token-punctuation: var(--muted);
    --code-token-string: var(--create);
    --code-token-string-expression: var(--create);

    display: block;
    min-width: 0;
    min-height: 1lh;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
