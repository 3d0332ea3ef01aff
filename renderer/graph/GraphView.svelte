<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';
  import { untrack } from 'svelte';
  import '../../shared/graph/drawing/drawing.css';
  import { spotOf, type Spot } from '../../shared/graph/drawing/notes.ts';
  import type { Graph, GraphStage, Link } from '../../shared/graph/graph.ts';
  import { centreOf, intersect, NOWHERE } from '../../shared/graph/layout/geometry.ts';
  import type { Note } from '../../shared/model/analysis.ts';
  import { whole, type Ref } from '../../shared/model/ref.ts';
  import { Camera } from './camera.svelte.ts';
  import { Detail } from './detail.svelte.ts';
  import { requestLayout, type Picture } from './layouts.ts';
  import { firstSpot, linkAt, step } from './navigation.ts';
  import Bitmap from './Bitmap.svelte';
  import Drawing from './Drawing.svelte';
  import Legend from './Legend.svelte';
  import Minimap from './Minimap.svelte';

  interface Props {
    /** Plain data, not a proxy: it is posted to a worker. */
    graph: Graph;
    stage: GraphStage;
    selected: Ref | null;
    notes: Note[];
    onselect(ref: Ref): void;
    onedge(from: Ref, to: Ref): void;
    ontoggle(group: string, open: boolean): void;
  }

  const { graph, stage, selected, notes, onselect, onedge, ontoggle }: Props = $props();
  const cursorId = $props.id();
  const ZOOM_STEP = 1.4;
  const READABLE = 0.8;

  /** The last graph stays on screen until the next one has been laid out. */
  let picture = $state.raw<Picture>();
  let failure = $state<string>();
  let toggled: string | undefined;

  const camera = new Camera();
  const detail = new Detail(camera, () => picture);
  const { x, y, k } = $derived(camera.transform);
  const hasRoom = $derived(camera.width > 0 && camera.height > 0);
  const boxOf = ({ card }: Spot) => picture?.layout.boxes.get(card.id) ?? NOWHERE;

  /** The selection, unless the keyboard has gone on to a closed group or an unnamed card, which cannot be selected. */
  let cursor = $derived(picture && selected ? spotOf(picture.graph, selected) : undefined);

  export const fit = () => picture && camera.fit(picture.layout, true);
  export const zoomBy = (factor: number) => camera.zoomBy(factor);

  $effect(() => {
    if (!hasRoom) return;
    const next = graph;
    failure = undefined;
    const room = untrack(() => camera.room);
    return requestLayout(
      next,
      room,
      (layout) => show({ graph: next, layout }),
      (message) => (failure = message),
    );
  });

  $effect(() => {
    void camera.room;
    untrack(() => picture && camera.fitted && camera.fit(picture.layout, false));
  });

  $effect(() => {
    void selected;
    untrack(() => cursor && !camera.fitted && reveal(cursor));
  });

  /** Another subject is fitted. When only a group opened or closed, the selection or else that group stays where it is. */
  function show(next: Picture) {
    const before = picture?.graph.subject === next.graph.subject ? picture.layout.boxes : undefined;
    const held = cursor && intersect(boxOf(cursor), camera.visible) ? cursor.card.id : undefined;
    const anchor = [held, toggled].find((id) => id && before?.has(id) && next.layout.boxes.has(id));
    [picture, toggled] = [next, undefined];
    if (anchor) camera.follow(before?.get(anchor) ?? NOWHERE, next.layout.boxes.get(anchor) ?? NOWHERE);
    else camera.fit(next.layout, false);
    camera.allow(next.layout);
  }

  function reveal(spot: Spot) {
    if (detail.isFar) camera.centre(centreOf(boxOf(spot)), READABLE, true);
    else if (!camera.shows(boxOf(spot))) camera.centre(centreOf(boxOf(spot)), k, true);
  }

  function moveTo(spot: Spot) {
    const { card, row } = spot;
    cursor = spot;
    if (card.is === 'instance' || (card.is === 'group' && row > 0))
      onselect(card.ports[row - 1]?.ref ?? whole(card.id));
    reveal(spot);
  }

  function toggle(group: string, open: boolean) {
    toggled = group;
    ontoggle(group, open);
  }

  const press = (spot: Spot) =>
    spot.card.is === 'group' && spot.row === 0 ? toggle(spot.card.id, true) : moveTo(spot);
  const openLink = (link?: Link) => link && link.look !== 'suspected' && onedge(link.from, link.to);

  /** From afar the cards are only paint, so a click on one goes closer. */
  function approach(event: MouseEvent & { currentTarget: HTMLElement }) {
    if (!detail.isPainted) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const [x, y] = camera.transform.invert([event.clientX - left, event.clientY - top]);
    const card = picture?.graph.cards.find((card) => intersect(boxOf({ card, row: 0 }), { x, y, width: 0, height: 0 }));
    if (card) moveTo({ card, row: 0 });
  }

  function onkeydown(event: KeyboardEvent) {
    if (!picture || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key.startsWith('Arrow')) {
      const next = cursor ? step(picture, cursor, event.key) : firstSpot(picture);
      if (next) moveTo(next);
    } else if (cursor && ['Enter', ' '].includes(event.key)) {
      const { is, id, parent } = cursor.card;
      if (is === 'group') toggle(id, true);
      else if (event.key === 'Enter') openLink(linkAt(picture, cursor, 'head') ?? linkAt(picture, cursor, 'tail'));
      else if (parent) toggle(parent, false);
    } else return;
    event.preventDefault();
  }
</script>

<div class="graph" aria-busy={picture?.graph !== graph && !failure}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (an application has keys of its own) -->
  <div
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
        {#if detail.isLarge}
          <div hidden={!detail.isPainted}><Bitmap {picture} resolution={detail.resolution} scale={1} detailed /></div>
        {/if}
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
    Left and right follow edges, up and down go through attributes. Enter opens an edge, and Space opens or closes a
    group.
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
    {#if !camera.shows({ x: 0, y: 0, width: picture.layout.width, height: picture.layout.height })}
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
