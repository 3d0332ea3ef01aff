<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import type { ZoomTransform } from 'd3';
  import { untrack } from 'svelte';
  import '../../shared/graph/drawing/drawing.css';
  import { spotOf, type Spot } from '../../shared/graph/drawing/notes.ts';
  import { measure } from '../../shared/graph/drawing/typeset.ts';
  import type { Graph, GraphStage, Link } from '../../shared/graph/graph.ts';
  import { centreOf, intersect, NOWHERE } from '../../shared/graph/layout/geometry.ts';
  import type { Note } from '../../shared/model/analysis.ts';
  import { whole, type Ref } from '../../shared/model/ref.ts';
  import { Camera } from './camera.svelte.ts';
  import { Detail } from './detail.svelte.ts';
  import { requestLayout, type Picture } from './layouts.ts';
  import { firstSpot, linksAt, spotIn, leadingCards, stepAlong, stepDown, type Way } from './navigation.ts';
  import type { Sights } from './sights.ts';
  import Bitmap from './Bitmap.svelte';
  import Drawing from './Drawing.svelte';
  import Legend from './Legend.svelte';
  import Minimap from './Minimap.svelte';

  interface Props {
    /** Plain data, not a proxy: it is posted to a worker. */
    graph: Graph;
    /** Changes as soon as another graph is asked for, and so before `graph` does. */
    asked: string;
    stage: GraphStage;
    selected: Ref | null;
    notes: Note[];
    sights: Sights;
    onselect(ref: Ref): void;
    onedge(from: Ref, to: Ref): void;
    ontoggle(group: string, open: boolean): void;
  }

  const { graph, asked, stage, selected, notes, sights, onselect, onedge, ontoggle }: Props = $props();
  const cursorId = $props.id();
  const ZOOM_STEP = 1.4;

  /** The last graph stays on screen until the next one has been laid out. */
  let picture = $state.raw<Picture>();
  let failure = $state<string>();
  let pane = $state<HTMLElement>();
  /** The group that is being opened or closed, and whether the mark goes along. */
  let toggled: { group: string; byKey: boolean } | undefined;
  /** The edge by which the keys came to the mark. */
  let way: Way | undefined;

  const camera = new Camera();
  const detail = new Detail(camera, () => picture);
  const { x, y, k } = $derived(camera.transform);
  const hasRoom = $derived(camera.width > 0 && camera.height > 0);
  const boxOf = ({ card }: Spot) => picture?.layout.boxes.get(card.id) ?? NOWHERE;

  /** The selection, unless the keyboard has gone on to a closed group or an unnamed card, which cannot be selected. */
  let cursor = $derived(picture && selected ? spotOf(picture.graph, selected) : undefined);

  export const fit = () => picture && camera.fit(picture.layout, true);
  export const focus = () => pane?.focus();
  export const zoomBy = (factor: number) => camera.zoomBy(factor);

  $effect(() => {
    if (!hasRoom) return;
    const next = graph;
    failure = undefined;
    const room = untrack(() => camera.room);
    const sight = toggled ? undefined : sights.of(next);
    if (sight) return untrack(() => show({ graph: next, layout: sight.layout }, sight.transform));
    return requestLayout(
      next,
      room,
      (layout) => show({ graph: next, layout }),
      (message) => (failure = message),
    );
  });

  $effect(() => {
    void camera.room;
    untrack(() => {
      if (picture && camera.framing === 'whole') camera.fit(picture.layout, false);
      else if (picture && camera.framing === 'opening') open(picture);
    });
  });

  // A selection that comes with another graph must leave this one as it is, for Back.
  let lastAsked: string | undefined;
  $effect(() => {
    void selected;
    const isSameGraph = lastAsked === asked;
    lastAsked = asked;
    untrack(
      () => isSameGraph && cursor && camera.framing !== 'whole' && !camera.shows(boxOf(cursor)) && reveal(cursor),
    );
  });

  $effect(() => {
    const { transform, moving, framing } = camera;
    if (picture && !moving)
      sights.keep(picture.graph, framing === 'opening' ? undefined : { layout: picture.layout, transform });
  });

  function open(shown: Picture) {
    const boxes = leadingCards(shown).map((card) => boxOf({ card, row: 0 }));
    // A card may be taller than the pane, so its marked row comes after it.
    const row = cursor && measure(cursor.card).rows[cursor.row];
    if (cursor && row)
      boxes.push(boxOf(cursor), { ...boxOf(cursor), y: boxOf(cursor).y + row.top, height: row.height });
    camera.open(shown.layout, boxes);
  }

  /** Another subject opens afresh. When only a group opened or closed, the mark or else that group stays where it is. */
  function show(next: Picture, left?: ZoomTransform) {
    const before = picture?.graph.subject === next.graph.subject ? picture.layout.boxes : undefined;
    const held = cursor && intersect(boxOf(cursor), camera.visible) ? cursor.card.id : undefined;
    const anchor = [held, toggled?.group].find((id) => id && before?.has(id) && next.layout.boxes.has(id));
    const marked = toggled?.byKey ? spotIn(next, toggled.group) : undefined;
    [picture, toggled, way] = [next, undefined, undefined];
    if (left) camera.restore(left);
    else if (anchor) camera.follow(before?.get(anchor) ?? NOWHERE, next.layout.boxes.get(anchor) ?? NOWHERE);
    else open(next);
    camera.allow(next.layout);
    if (marked) reveal((cursor = marked));
  }

  function reveal(spot: Spot) {
    if (detail.isFar) camera.centre(centreOf(boxOf(spot)), 1, true);
    else if (!camera.shows(boxOf(spot))) camera.centre(centreOf(boxOf(spot)), k, true);
  }

  function moveTo(spot: Spot) {
    const { card, row } = spot;
    [cursor, way] = [spot, undefined];
    if (card.is === 'instance' || (card.is === 'group' && row > 0))
      onselect(card.ports[row - 1]?.ref ?? whole(card.id));
    reveal(spot);
  }

  function toggle(group: string, open: boolean, byKey = false) {
    toggled = { group, byKey };
    ontoggle(group, open);
  }

  /** From afar a card shows no rows, so none can be meant. */
  function press({ card, row }: Spot) {
    const spot = { card, row: detail.isFar ? 0 : row };
    if (card.is === 'group' && spot.row === 0) toggle(card.id, true);
    else moveTo(spot);
  }

  const openLink = (link?: Link) => link && link.look !== 'suspected' && onedge(link.from, link.to);

  /** From afar the cards are only paint, so a click on one goes closer. */
  function approach(event: MouseEvent & { currentTarget: HTMLElement }) {
    if (!detail.isPainted) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const [x, y] = camera.transform.invert([event.clientX - left, event.clientY - top]);
    const card = picture?.graph.cards.find((card) => intersect(boxOf({ card, row: 0 }), { x, y, width: 0, height: 0 }));
    if (card) press({ card, row: 0 });
  }

  function take(next?: Way) {
    if (!next) return;
    moveTo(next.to);
    way = next;
  }

  function onArrow(shown: Picture, { key, shiftKey }: KeyboardEvent) {
    const by = key === 'ArrowDown' ? 1 : -1;
    if (cursor && (key === 'ArrowRight' || key === 'ArrowLeft'))
      return take(stepAlong(shown, cursor, key === 'ArrowRight' ? 'tail' : 'head'));
    if (shiftKey) return take(way && stepAlong(shown, way.from, way.side, way.rank + by));
    const next = cursor ? stepDown(shown, cursor, by) : firstSpot(shown);
    if (next) moveTo(next);
  }

  function onkeydown(event: KeyboardEvent) {
    if (!picture || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key.startsWith('Arrow')) onArrow(picture, event);
    else if (cursor && ['Enter', ' '].includes(event.key)) {
      const { is, id, parent } = cursor.card;
      if (is === 'group' && !event.shiftKey) toggle(id, true, true);
      else if (event.key === 'Enter')
        openLink(way?.link ?? linksAt(picture, cursor, 'head')[0] ?? linksAt(picture, cursor, 'tail')[0]);
      else if (parent) toggle(parent, false, true);
    } else return;
    event.preventDefault();
  }
</script>

<div class="graph" aria-busy={picture?.graph !== graph && !failure}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (an application has keys of its own) -->
  <div
    bind:this={pane}
    class="pane"
    role="application"
    tabindex="0"
    aria-label="Graph"
    aria-describedby="{cursorId}-keys"
    aria-activedescendant={cursor && cursorId}
    bind:clientWidth={camera.width}
    bind:clientHeight={camera.height}
    onclick={approach}
    {onkeydown}
    {@attach camera.attach}
  >
    {#if picture}
      <div class={['sheet', { moving: camera.moving }]} style:transform="translate({x}px, {y}px) scale({k})">
        {#if detail.isPainted}<Bitmap {picture} resolution={detail.resolution} scale={1} detailed />{/if}
        <Drawing
          {picture}
          {stage}
          {notes}
          {cursor}
          {cursorId}
          region={detail.region}
          far={detail.isFar ? 2 ** Math.round(-Math.log2(camera.restingScale)) : undefined}
          onspot={press}
          onlink={openLink}
          onclose={(group) => toggle(group, false)}
        />
      </div>
    {/if}
  </div>

  <p id="{cursorId}-keys" hidden>
    Left and right follow edges, up and down go through attributes. Shift with up or down takes another edge. Enter
    opens an edge, and Space opens or closes a group.
  </p>

  {#if failure}
    <p class="message" role="alert">The graph could not be laid out: {failure}</p>
  {:else if picture?.graph !== graph}
    <p class="message working">Laying out {graph.cards.length} cards…</p>
  {:else if graph.cards.length === 0}
    <p class="message">{graph.sentence}</p>
  {/if}

  {#if picture && picture.graph.cards.length > 0}
    <Legend graph={picture.graph} {stage} thinned={detail.isLarge && !detail.isFar} />
    {#if picture.graph.cards.some((card) => !camera.shows(boxOf({ card, row: 0 })))}
      <Minimap {picture} {camera} />
    {/if}
    <div class="zoom">
      <button class="icon-button" aria-label="Zoom out" title="Zoom out" onclick={() => zoomBy(1 / ZOOM_STEP)}>
        <Minus />
      </button>
      <button class="icon-button" aria-label="Zoom in" title="Zoom in" onclick={() => zoomBy(ZOOM_STEP)}>
        <Plus />
      </button>
      <button class="icon-button" aria-label="Fit to window" title="Fit to window" onclick={fit}><Maximize /></button>
    </div>
  {/if}
</div>

<style>
  .graph {
    position: relative;
    flex: 1;
    min-width: 0;
    height: 100%;
    min-height: 0;
    background: var(--bg);
  }

  .pane {
    position: absolute;
    inset: 0;
    overflow: clip;
    cursor: grab;
    user-select: none;
  }

  .sheet {
    width: 0;
    transform-origin: 0 0;
  }

  /* While it moves, the browser shifts pixels that it has already drawn; at rest it draws them sharp. */
  .moving {
    pointer-events: none;
    will-change: transform;
  }

  .zoom,
  .message {
    position: absolute;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }

  .zoom {
    right: 10px;
    bottom: 10px;
    display: flex;
    gap: 2px;
    padding: 2px;
  }

  .message {
    top: 50%;
    left: 50%;
    padding: 6px 12px;
    color: var(--muted);
    translate: -50% -50%;
  }

  /* Most layouts are done before this would be seen. */
  .working {
    animation: appear 0s 0.4s backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
