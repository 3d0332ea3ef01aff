<!-- @component One expression of the configuration. -->
<script lang="ts">
  import { highlighted } from './tokens.svelte.ts';
  import Tokens from './Tokens.svelte';

  const FOLDED = 6;

  let { text }: { text: string } = $props();
  let whole = $state(false);
  const code = highlighted(() => [dedent(text), 'terraform']);
  const folded = $derived(!whole && code.lines.length > FOLDED + 1);

  /** An expression starts in the middle of its first line, so only the later ones carry the block's indent. */
  function dedent(expression: string) {
    const indent = /^[ \t]*/.exec(expression.slice(expression.lastIndexOf('\n') + 1))?.[0] ?? '';
    return expression.replaceAll(`\n${indent}`, '\n');
  }
</script>

<div class="well">
  {#each folded ? code.lines.slice(0, FOLDED) : code.lines as tokens, i (i)}<Tokens {tokens} />{/each}
  {#if folded}<button class="link" onclick={() => (whole = true)}>Show all {code.lines.length} lines</button>{/if}
</div>

<style>
  button {
    font-size: 12px;
  }
</style>
