<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Export } from '../../shared/api/answers.ts';
  import { count } from '../../shared/model/words.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';
  import Undoable from './Undoable.svelte';

  let { masked, chosen, children: standIns }: Pick<Export, 'masked' | 'chosen'> & { children: Snippet } = $props();
  const { draft, opened } = useExplorer();
  let more = $state('');

  const timesOf = (text: string) => count(chosen.find((one) => one.text === text)?.times ?? 0, 'time');

  function add(event: Event) {
    event.preventDefault();
    draft.also.add(more.trim());
    more = '';
  }
</script>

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
<Undoable title="Masked by you" set={draft.also} undo="Undo" remark={timesOf} />
{#if draft.realValues}<Undoable title="Unmasked by you" set={draft.except} undo="Mask again" />{/if}
{@render standIns()}

<Section title="Masked ({masked.length})">
  {#if masked.length === 0}<p class="muted">Nothing in this export looked like a secret.</p>{/if}
  <ul aria-label="Masked">
    <Some items={masked}>
      {#snippet children({ placeholder, reason, part, line, after, times, canUnmask })}
        <li class="inline">
          <div class="grow">
            <code>{placeholder}</code>
            <p class="muted">{reason}; {count(times, 'time')}</p>
            <p class="muted clip" title="{part}:{line} {after}">line {line}{after && `, after ${after}`}</p>
          </div>
          {#if opened.live && draft.realValues && canUnmask}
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
