<script lang="ts">
  import { STAGE_WORDS } from '../../shared/explain/wording.ts';
  import { SCOPES } from '../../shared/graph/request.ts';
  import GraphView from '../graph/GraphView.svelte';
  import Keys from '../keyboard/Keys.svelte';
  import { ask } from '../session/engine.ts';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import Segmented from '../widgets/Segmented.svelte';
  import { capitalise } from '../widgets/words.ts';
  import { useExplorer } from './explorer.svelte.ts';
  import Headline from './Headline.svelte';
  import { GRAPH_STAGES } from './view.ts';

  const explorer = useExplorer();
  const { request, stage, selected } = $derived(explorer.view);

  // Back and Forward bring copies of the view, and an equal request needs no new graph.
  const spelled = $derived(JSON.stringify(request));
  const graph = query(() => ask('graph', JSON.parse(spelled)));

  const scopes = $derived(
    SCOPES.map((value) => ({ value, label: capitalise(value), disabled: !explorer.scopes.includes(value) })),
  );
  const stages = GRAPH_STAGES.map((value) => {
    const disabled = !explorer.overview.stages.includes(value);
    return {
      value,
      label: capitalise(STAGE_WORDS[value]),
      disabled,
      hint: disabled ? 'Not in these files' : undefined,
    };
  });
</script>

<Headline graph={graph.value} />
<div class="inline toolbar">
  <Segmented label="Scope" options={scopes} value={request.scope} onchange={explorer.setScope} />
  <span class="muted grow hint">
    {#if explorer.scopes.length > 1}<Keys keys="w" /> widens{/if}
  </span>
  <Segmented label="Stage" options={stages} value={stage} onchange={(stage) => explorer.adjust({ stage })} />
</div>
<div class="canvas" aria-busy={graph.pending}>
  <Loaded query={graph}>
    {#snippet children(shown)}
      {#if shown.cards.length > 0}
        <GraphView
          bind:this={explorer.canvas}
          graph={shown}
          asked={spelled}
          {stage}
          {selected}
          notes={explorer.notes}
          sights={explorer.sights}
          onselect={explorer.select}
          onedge={explorer.selectEdge}
          ontoggle={explorer.toggleGroup}
        />
      {:else if request.scope === 'everything'}
        <Empty reason="unrecorded" title="Nothing to draw"><p>These files name no resources.</p></Empty>
      {:else}
        <Empty reason="filtered" title="Nothing to draw in this scope">
          <button class="button" onclick={() => explorer.setScope('everything')}>Show everything</button>
        </Empty>
      {/if}
    {/snippet}
  </Loaded>
</div>

<style>
  .hint {
    font-size: 12px;
  }

  .canvas {
    position: relative;
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
    overflow: hidden;
    background: var(--bg);
  }
</style>
