<svelte:options namespace="svg" />

<script lang="ts">
  import { cardShapes } from '../../shared/graph/drawing/shapes.ts';
  import type { Card, GraphStage } from '../../shared/graph/graph.ts';
  import type { Box } from '../../shared/graph/layout/geometry.ts';
  import { formatPath } from '../../shared/model/path.ts';
  import { INSET, toneOf, type Labelling } from './afar.ts';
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
    /** From afar, what stands in place of its rows. */
    far?: Labelling;
    onpress(row: number): void;
    onhover(row?: number): void;
  }

  const { card: given, box, stage, current, lit, far, onpress, onhover }: Props = $props();
  // Opening a group brings a copy of every other card, which then only has to move.
  const spelled = $derived(JSON.stringify(given));
  const card: Card = $derived(JSON.parse(spelled));
  const { width, height } = $derived(box);
  const shapes = $derived(cardShapes(card, { width, height }, stage));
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
      data-attribute={formatPath(card.ports[row - 1]?.ref.path ?? []) || undefined}
      aria-current={current?.row === row || undefined}
      aria-expanded={card.is === 'group' && row === 0 ? false : undefined}
      {...pressable(nameOfRow({ card, row }, stage), () => onpress(row))}
      onpointerenter={() => onhover(row)}
      onpointerleave={() => onhover()}
    >
      <Shapes shapes={far ? rowShapes.slice(0, 1) : rowShapes} />
    </g>
  {/each}
  {#if far}
    <g class={['afar', toneOf(card)]} aria-hidden="true">
      <rect width={box.width} height={box.height} rx="8" />
      {#each far(card, box) as { text, size, y, tone } (tone)}
        <text x={INSET} {y} font-size={size} style:fill="var(--{tone})">{text}</text>
      {/each}
    </g>
  {/if}
  <Shapes shapes={[shapes.outline]} />
</g>

<style>
  .afar {
    font-family: var(--mono);
    pointer-events: none;
  }

  .afar rect {
    fill: var(--ink, transparent);
    fill-opacity: 0.14;
  }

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
    stroke-width: calc(var(--pixel, 1) * 8px);

    paint-order: stroke;
  }

  .selected > :global(.outline:not(.at-fault)) {
    stroke: var(--accent);
  }
</style>
