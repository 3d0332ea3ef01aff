<script lang="ts">
  import type { Export } from '../../shared/api/answers.ts';
  import CopyButton from '../widgets/CopyButton.svelte';
  import { formatNumber } from '../widgets/words.ts';

  /** A browser takes seconds to lay out much more text than this. */
  const STEP = 200_000;

  let { made }: { made: Export } = $props();
  let chosen = $state<string>();
  let most = $state(STEP);
  const part = $derived(made.parts.find(({ name }) => name === chosen) ?? made.parts[0]);
</script>

{#if part}
  <div class="inline toolbar">
    {#if made.parts.length > 1}
      <select aria-label="File in the bundle" bind:value={() => part.name, (name) => (chosen = name)}>
        {#each made.parts as { name } (name)}<option>{name}</option>{/each}
      </select>
    {:else}
      <code class="clip">{part.name}</code>
    {/if}
    <span class="muted grow clip">{formatNumber(part.text.length)} characters</span>
    <CopyButton text={part.text} label="Copy the text" />
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll" role="region" aria-label="Preview" tabindex="0">
    {#if made.file.type.startsWith('image/svg')}
      <img alt="The graph" src="data:image/svg+xml;base64,{made.file.base64}" />
    {/if}
    <pre>{part.text.slice(0, most)}</pre>
    {#if part.text.length > most}<button class="link" onclick={() => (most += STEP)}>Show more</button>{/if}
  </div>
{/if}

<style>
  .toolbar {
    height: 40px;
  }

  .scroll {
    padding: 12px 14px;
    background: var(--bg);
  }

  img {
    max-width: 100%;
  }
</style>
