<script lang="ts">
  const [LEAST, MOST, STEP] = [15, 85, 5];
  const KEYS: Record<string, number> = { ArrowUp: STEP, ArrowDown: -STEP };

  /** `share` is the percentage of the parent's height that lies below the splitter. */
  let { share = $bindable(), label }: { share: number; label: string } = $props();

  const resize = (to: number) => (share = Math.round(Math.min(MOST, Math.max(LEAST, to))));

  function drag({ currentTarget, pointerId, clientY }: PointerEvent & { currentTarget: HTMLElement }) {
    const parent = currentTarget.parentElement?.getBoundingClientRect();
    if (parent && currentTarget.hasPointerCapture(pointerId)) resize((100 * (parent.bottom - clientY)) / parent.height);
  }
</script>

<!-- A separator that takes focus is a widget, which Svelte's check does not know. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-valuenow={share}
  aria-valuemin={LEAST}
  aria-valuemax={MOST}
  onpointerdown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
  onpointermove={drag}
  onkeydown={(event) => resize(share + (KEYS[event.key] ?? 0))}
></div>

<style>
  div {
    z-index: 2;
    flex: none;
    height: 7px;
    margin: -3px 0;
    border-block: 3px solid transparent;
    background: var(--border) padding-box;
    cursor: row-resize;
    touch-action: none;
    user-select: none;
  }

  div:hover {
    background-color: var(--accent);
  }
</style>
