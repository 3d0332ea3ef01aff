<svelte:options namespace="svg" />

<script lang="ts">
  import { cardShapes } from '../../shared/graph/drawing/shapes.ts';
  import type { Card, GraphStage } from '../../shared/graph/graph.ts';
  import type { Box } from '../../shared/graph/layout/geometry.ts';
  import { nameOfRow } from './names.ts';
  import { pressable } from './pressable.ts';
  import Shapes from './Shapes.svelte';

  interface Props {
    card: Card;
    box: Box;
    stage: GraphStage;
    /** The selected row, and the id by which the pane announces it. */
    current?: { row: number; id: string };
    lit: boolean;
    onpress(row: number): void;
    onhover(row?: number): void;
  }

  const { card, box, stage, current, lit, onpress, onhover }: Props = $props();
  const shapes = $derived(cardShapes(card, box, stage));
</script>

<g
  class={['card', { lit, selected: current }]}
  data-address={card.id}
  data-is={card.is}
  transform="translate({box.x} {box.y})"
>
  <Shapes shapes={shapes.body} />
  {#each shapes.rows as rowShapes, row (row)}
    <g
      class="row"
      id={current?.row === row ? current.id : undefined}
      data-attribute={card.ports[row - 1]?.ref.attribute}
      aria-current={current?.row === row || undefined}
      aria-expanded={card.is === 'group' && row === 0 ? false : undefined}
      {...pressable(nameOfRow({ card, row }, stage), () => onpress(row))}
      onpointerenter={() => onhover(row)}
      onpointerleave={() => onhover()}
    >
      <Shapes shapes={rowShapes} />
    </g>
  {/each}
  <Shapes shapes={[shapes.outline]} />
</g>

<style>
  .row:hover > :global(.ground) {
    fill: color-mix(in srgb, var(--ink, var(--muted)) 11%, var(--surface));
  }

  .row[aria-current] > :global(.ground:not(.at-fault)) {
    fill: var(--selected);
  }

  .row[aria-current] > :global(.bar) {
    visibility: visible;
  }

  .row > :global(.bar) {
    fill: var(--accent);
  }

  .selected > :global(.body) {
    stroke: color-mix(in srgb, var(--accent) 35%, transparent);
    stroke-width: 8;
    vector-effect: non-scaling-stroke;
    paint-order: stroke;
  }

  .selected > :global(.outline:not(.at-fault)) {
    stroke: var(--accent);
  }
</style>
