<!-- The frames, links, cards and notes, in the layout's coordinates. -->
<script lang="ts">
  import { linkKey } from '../../shared/graph/cards.ts';
  import { noteMarks, type Spot } from '../../shared/graph/drawing/notes.ts';
  import { frameShape, frameTitleShapes } from '../../shared/graph/drawing/shapes.ts';
  import type { GraphStage, Link } from '../../shared/graph/graph.ts';
  import { intersect, NOWHERE, type Box } from '../../shared/graph/layout/geometry.ts';
  import type { Note } from '../../shared/model/analysis.ts';
  import { labellingOf } from './afar.ts';
  import CardView from './CardView.svelte';
  import type { Picture } from './layouts.ts';
  import LinkView from './LinkView.svelte';
  import { nameOfLink } from './names.ts';
  import { touches } from './navigation.ts';
  import { pressable } from './pressable.ts';
  import Shapes from './Shapes.svelte';

  interface Props {
    picture: Picture;
    stage: GraphStage;
    notes: Note[];
    /** Only the cards here are drawn, with the links among them, the fault lines and the selection. Everything is, without it. */
    region?: Box;
    /** From afar: how many units make a pixel, to the nearest power of two. */
    far?: number;
    cursor?: Spot;
    cursorId: string;
    onspot(spot: Spot): void;
    onlink(link: Link): void;
    onclose(group: string): void;
  }

  const { picture, stage, notes, region, far, cursor, cursorId, onspot, onlink, onclose }: Props = $props();
  const { graph, layout } = $derived(picture);
  const boxOf = (id: string) => layout.boxes.get(id) ?? NOWHERE;
  const isInRegion = ({ id }: { id: string }) => !region || intersect(region, boxOf(id));

  /** Past this many in a region, only fault lines and the links of the card in hand are drawn. */
  const MOST_LINKS = 400;

  /** Past this many, links of known values recede. */
  const CALM_LINKS = 100;

  let pointed = $state.raw<Spot>();
  const hovered = $derived(pointed && graph.cards.includes(pointed.card) ? pointed : undefined);
  const linksAt = (spot?: Spot) =>
    spot ? graph.links.filter(({ tail, head }) => touches(tail, spot) || touches(head, spot)) : [];
  const litLinks = $derived(new Set(linksAt(hovered)));
  const litCards = $derived(new Set([...litLinks].flatMap(({ tail, head }) => [tail.node, head.node])));

  const groups = $derived(graph.groups.filter(isInRegion));
  const cards = $derived(graph.cards.filter((card) => card === cursor?.card || isInRegion(card)));
  const nearby = $derived.by(() => {
    const ids = new Set([...cards, ...groups].map(({ id }) => id));
    const links = graph.links.filter(({ tail, head }) => ids.has(tail.node) && ids.has(head.node));
    const faults = graph.links.filter(
      ({ tail, head, look }) => look === 'missed' && (ids.has(tail.node) || ids.has(head.node)),
    );
    return [...faults.slice(0, MOST_LINKS), ...(links.length > MOST_LINKS ? [] : links)];
  });
  const routes = $derived(new Map(graph.links.map((link, index) => [link, layout.routes[index]])));
  // Fault lines come last, and so lie on top.
  const links = $derived(
    [...new Set([...nearby, ...[...linksAt(cursor), ...litLinks].slice(0, MOST_LINKS)])].sort(
      (first, second) => Number(first.look === 'missed') - Number(second.look === 'missed'),
    ),
  );
</script>

<svg
  class={[
    'drawing',
    { far, crowded: graph.isSurvey || links.length > CALM_LINKS, dimmed: litLinks.size > 0, animated: !region },
  ]}
  data-stage={stage}
  style:--pixel={far}
  width="1"
  height="1"
>
  {#each groups as { id } (id)}
    <g transform="translate({boxOf(id).x} {boxOf(id).y})"><Shapes shapes={[frameShape(boxOf(id))]} /></g>
  {/each}
  {#each links as link (linkKey(link))}
    {const route = $derived(routes.get(link) ?? [])}
    <LinkView
      {link}
      {route}
      name={nameOfLink(link, graph, stage)}
      lit={litLinks.has(link)}
      progress={(route[0]?.[0] ?? 0) / layout.width}
      onpress={() => onlink(link)}
    />
  {/each}
  {#each groups as group (group.id)}
    <g
      data-group={group.id}
      transform="translate({boxOf(group.id).x} {boxOf(group.id).y})"
      aria-expanded="true"
      {...pressable(group.id, () => onclose(group.id))}
    >
      <Shapes shapes={frameTitleShapes(group)} />
    </g>
  {/each}
  {#each cards as card (card.id)}
    <CardView
      {card}
      {stage}
      far={far === undefined ? undefined : labellingOf(picture)}
      box={boxOf(card.id)}
      current={cursor?.card === card ? { row: cursor.row, id: cursorId } : undefined}
      lit={litCards.has(card.id)}
      onpress={(row) => onspot({ card, row })}
      onhover={(row) => (pointed = row === undefined ? undefined : { card, row })}
    />
  {/each}
  {#each noteMarks(graph, layout, notes) as { note, number, spot, shapes } (note.id)}
    <g data-note={number} {...pressable(`Note ${number}: ${note.text}`, () => onspot(spot))}>
      <title>{note.text}</title>
      <Shapes {shapes} />
    </g>
  {/each}
</svg>

<style>
  svg {
    position: absolute;
    top: 0;
    left: 0;
    overflow: visible;
  }

  .crowded :global(:is(.look-known, .look-order):not(.lit)) {
    --line: color-mix(in srgb, var(--muted) 35%, var(--bg));
  }

  /* The delay lets the pointer cross a card without a flicker. */
  .dimmed :global(:is(.card > .row, .card > .outline, .card > .afar):not(.lit > *)),
  .dimmed :global(.edge:not(.lit)) {
    opacity: 0.25;
    transition: opacity 0s 0.25s;
  }

  svg.far :global(:is(.edge .line, .frame, .card .outline)) {
    stroke-width: calc(var(--pixel) * 0.5px);
  }

  svg.far :global(:is(.edge.look-missed .line, .card .outline.at-fault)) {
    stroke-width: calc(var(--pixel) * 1.1px);
  }

  [data-group]:hover :global(.plate) {
    fill: var(--border);
  }
</style>
