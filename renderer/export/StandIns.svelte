<script lang="ts">
  import type { StandIn } from '../../shared/model/analysis.ts';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Undoable from './Undoable.svelte';

  let { standIns }: { standIns: StandIn[] } = $props();
  const { draft } = useExplorer();
  let typed = $state('');

  const wanted = $derived(typed.trim().toLowerCase());
  const isWanted = (text: string) => text.includes(wanted) || wanted.includes(text);
  const shown = $derived(
    standIns.filter((one) => [one.real, one.standIn].some((text) => isWanted(text.toLowerCase()))),
  );

  function putBack(event: Event) {
    event.preventDefault();
    draft.keep.add(typed.trim());
    typed = '';
  }
</script>

<Undoable title="Put back by you" set={draft.keep} undo="Undo" />

<Section title="Stand-ins ({standIns.length})">
  <form class="inline" onsubmit={putBack}>
    <input
      class="grow"
      aria-label="Value to find or put back"
      placeholder="A real value…"
      spellcheck="false"
      bind:value={typed}
    />
    <button class="button" disabled={!wanted}>Put back</button>
  </form>
  <ul aria-label="Stand-ins">
    <Some items={shown} first={12}>
      {#snippet children({ real, standIn })}
        <li class="inline">
          <div class="grow">
            <code class="clip" title={standIn}>{standIn}</code>
            <p class="muted clip" title={real}>for {real}</p>
          </div>
          <button class="button small" aria-label="Put back {real}" onclick={() => draft.keep.add(real)}>
            Put back
          </button>
        </li>
      {/snippet}
    </Some>
  </ul>
</Section>

<style>
  li {
    padding-block: 3px;
  }

  code {
    display: block;
  }

  p {
    font-size: 12px;
  }
</style>
