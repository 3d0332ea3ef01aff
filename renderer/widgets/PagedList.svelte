<!--
  @component
  A list of any length, with rows of one height. A browser caps an element's height at some millions of pixels, so the
  scroll bar of a longer list is a scale model of it, while the wheel and the keys still move by true distances.
-->
<script lang="ts" generics="Row">
  import type { Snippet } from 'svelte';
  import type { Pages } from './pages.svelte.ts';

  interface Props {
    label: string;
    pages: Pages<Row>;
    rowHeight: number;
    isSelected: (row: Row) => boolean;
    onselect: (row: Row) => void;
    children: Snippet<[Row]>;
  }

  const TALLEST = 4_000_000;

  let { label, pages, rowHeight, isSelected, onselect, children }: Props = $props();
  const id = $props.id();
  let scroller = $state<HTMLElement>();
  let viewport = $state(0);
  let wanted = $state(0);

  const total = $derived(pages.total ?? 0);
  const height = $derived(Math.min(total * rowHeight, TALLEST));
  const furthest = $derived(Math.max(0, total * rowHeight - viewport));
  const scale = $derived(height < TALLEST ? 1 : furthest / (height - viewport));
  const offset = $derived(Math.min(wanted, furthest));
  const first = $derived(Math.floor(offset / rowHeight));
  const indexes = $derived(
    Array.from({ length: Math.min(total - first, Math.ceil(viewport / rowHeight) + 1) }, (_, i) => first + i),
  );
  const active = $derived(
    indexes.find((index) => {
      const row = pages.at(index);
      return row && isSelected(row);
    }),
  );

  $effect(() => {
    pages.range = [first, first + indexes.length];
  });

  function moveTo(target: number) {
    wanted = Math.max(0, Math.min(target, furthest));
    if (scroller) scroller.scrollTop = wanted / scale;
  }

  /** Puts a row near the top. */
  export const scrollTo = (index: number) => moveTo((index - 3) * rowHeight);

  function follow({ currentTarget: { scrollTop } }: { currentTarget: HTMLElement }) {
    if (scale === 1 || Math.abs(scrollTop - offset / scale) > 1) wanted = scrollTop * scale;
  }

  function wheel(event: WheelEvent) {
    if (scale === 1 || event.ctrlKey) return;
    event.preventDefault();
    moveTo(offset + event.deltaY);
  }

  function step(by: number) {
    const index = active === undefined ? first : active + by;
    const row = pages.at(index);
    if (!row) return;
    onselect(row);
    moveTo(Math.max(Math.min(offset, index * rowHeight), (index + 1) * rowHeight - viewport));
  }

  const KEYS: Record<string, () => void> = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    PageDown: () => moveTo(offset + viewport - rowHeight),
    PageUp: () => moveTo(offset - viewport + rowHeight),
    Home: () => moveTo(0),
    End: () => moveTo(furthest),
  };

  function press(event: KeyboardEvent) {
    const act = KEYS[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }
</script>

<div
  class="scroll"
  role="listbox"
  tabindex="0"
  aria-label={label}
  aria-activedescendant={active === undefined ? undefined : `${id}-${active}`}
  bind:this={scroller}
  bind:clientHeight={viewport}
  onscroll={follow}
  onwheel={wheel}
  onkeydown={press}
>
  <div style:height="{height}px">
    <div class="window" style:height="{Math.min(viewport, height)}px">
      <div style:translate="0 {first * rowHeight - offset}px">
        {#each indexes as index (index)}
          {const row = $derived(pages.at(index))}
          <!-- The list has the focus and takes the keys. -->
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
          <div
            id="{id}-{index}"
            class="item inline"
            role="option"
            aria-selected={index === active}
            aria-posinset={index + 1}
            aria-setsize={total}
            style:height="{rowHeight}px"
            onclick={() => row && onselect(row)}
          >
            {#if row}{@render children(row)}{:else}<span class="muted">…</span>{/if}
          </div>
        {/each}
      </div>
    </div>
  </div>
</div>

<style>
  .scroll {
    overflow-anchor: none;
    contain: size;
  }

  .window {
    position: sticky;
    top: 0;
    overflow: clip;
  }

  .item {
    padding-block: 0;
    cursor: pointer;
  }
</style>
