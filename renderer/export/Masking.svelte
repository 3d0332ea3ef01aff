<script lang="ts">
  import type { Masked } from '../../shared/model/analysis.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';

  let { masked }: { masked: Masked[] } = $props();
  const { draft, opened } = useExplorer();
  let more = $state('');

  function add(event: Event) {
    event.preventDefault();
    draft.also.add(more.trim());
    more = '';
  }
</script>

{#snippet undoable(title: string, set: Set<string>, undo: string)}
  {#if set.size > 0}
    <Section {title}>
      <ul aria-label={title}>
        {#each set as text (text)}
          <li class="inline">
            <code class="grow">{text}</code>
            <button class="button small" onclick={() => set.delete(text)}>{undo}</button>
          </li>
        {/each}
      </ul>
    </Section>
  {/if}
{/snippet}

<Section title="Mask one more string">
  <form class="inline" onsubmit={add}>
    <input
      class="grow"
      aria-label="String to mask"
      placeholder="A name or a host…"
      spellcheck="false"
      bind:value={more}
    />
    <button class="button" disabled={!more.trim()}>Mask</button>
  </form>
</Section>
{@render undoable('Masked by you', draft.also, 'Undo')}
{@render undoable('Unmasked by you', draft.except, 'Mask again')}

<Section title="Masked ({masked.length})">
  {#if masked.length === 0}<p class="muted">Nothing in this export looked like a secret.</p>{/if}
  <ul aria-label="Masked">
    <Some items={masked}>
      {#snippet children({ placeholder, reason })}
        <li class="inline">
          <div class="grow">
            <code>{placeholder}</code>
            <p class="muted">{reason}</p>
          </div>
          {#if opened.live}
            <button
              class="button small"
              aria-label="Unmask {placeholder}"
              onclick={() => draft.except.add(placeholder)}
            >
              Unmask
            </button>
          {/if}
        </li>
      {/snippet}
    </Some>
  </ul>
</Section>

<style>
  li {
    padding-block: 3px;
  }

  p {
    font-size: 12px;
  }
</style>
