<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { session } from './session.svelte.ts';
</script>

{#snippet dismiss(onclick: () => void)}
  <button class="icon-button" aria-label="Dismiss" {onclick}><X /></button>
{/snippet}

{#if session.died}
  <div class="inline bad" role="alert">
    <p class="grow"><strong>The analysis stopped.</strong> {session.died} Your files and notes are untouched.</p>
    <button class="button small" onclick={session.recover}>Start it again</button>
  </div>
{/if}
{#if session.failure}
  <div class="inline bad" role="alert">
    <p class="grow">{session.failure}</p>
    {@render dismiss(() => (session.failure = undefined))}
  </div>
{/if}
{#if session.filesChanged && session.showing}
  <div class="inline" role="status">
    <p class="grow">The opened files have changed. You are looking at what they held before.</p>
    <button class="button small" onclick={() => session.reload()}>Reload</button>
    {@render dismiss(() => (session.filesChanged = false))}
  </div>
{/if}
{#if session.warning}
  <div class="inline" role="status">
    <p class="grow">{session.warning}</p>
    {@render dismiss(() => (session.warning = undefined))}
  </div>
{/if}

<style>
  div {
    --tone: var(--update);

    flex: none;
    padding: 6px 10px 6px 14px;
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--tone) 12%, var(--surface));
    box-shadow: inset 3px 0 var(--tone);
  }

  .bad {
    --tone: var(--delete);
  }

  p {
    white-space: pre-line;
  }
</style>
