<script lang="ts">
  import { legendOf, SAMPLE } from '../../shared/graph/drawing/links.ts';
  import type { Graph, GraphStage } from '../../shared/graph/graph.ts';
  import Shapes from './Shapes.svelte';

  const { graph, stage, thinned }: { graph: Graph; stage: GraphStage; thinned: boolean } = $props();
  const entries = $derived(legendOf(graph, stage));
</script>

{#if entries.length > 0}
  <ul class="drawing" data-stage={stage} aria-label="Legend">
    {#each entries as { look, meaning, shapes } (look)}
      <li>
        <svg class="look-{look}" {...SAMPLE} aria-hidden="true"><Shapes {shapes} /></svg>
        {meaning}
      </li>
    {/each}
    {#if thinned}<li>Point at a card to see all its edges</li>{/if}
  </ul>
{/if}

<style>
  ul {
    position: absolute;
    bottom: 10px;
    left: 10px;
    display: flex;
    flex-wrap: wrap;
    gap: 2px 14px;
    max-width: calc(100% - 116px);
    padding: 6px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    color: var(--muted);
  }

  li {
    display: flex;
    gap: 6px;
    align-items: center;
    line-height: 16px;
    white-space: nowrap;
  }
</style>
