<!-- @component One expression of the configuration. -->
<script lang="ts">
  import { highlighted } from './tokens.svelte.ts';
  import Tokens from './Tokens.svelte';

  const FOLDED = 6;

  let { text }: { text: string } = $props();
  let whole = $state(false);
  const code = highlighted(() => [text, 'terraform']);
  const folded = $derived(!whole && code.lines.length > FOLDED + 1);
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
