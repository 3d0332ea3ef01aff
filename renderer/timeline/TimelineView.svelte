<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { onMount, tick, untrack } from 'svelte';
  import { formatText, joinTexts } from '../../shared/model/text.ts';
  import { formatSeconds, type Timeline } from '../../shared/model/timeline.ts';
  import type { Entry, Row } from '../../shared/timeline/outline.ts';
  import { paceOf } from '../../shared/timeline/summary.ts';
  import { ask } from '../session/engine.ts';
  import { session } from '../session/session.svelte.ts';
  import Empty from '../widgets/Empty.svelte';
  import PagedList from '../widgets/PagedList.svelte';
  import { Pages } from '../widgets/pages.svelte.ts';
  import SearchField from '../widgets/SearchField.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import Splitter from '../widgets/Splitter.svelte';
  import { formatNumber } from '../widgets/words.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import { Chart, KINDS, type Kind } from './chart.svelte.ts';
  import EntryDetail from './EntryDetail.svelte';
  import Legend from './Legend.svelte';
  import RowView from './RowView.svelte';
  import { Scale } from './scale.svelte.ts';

  const KIND_WORDS: Record<Kind, string> = {
    all: 'All',
    critical: 'Critical path',
    waited: 'Held back',
    retried: 'Retried',
    failed: 'Failed',
    unstarted: 'Never started',
  };

  let { timeline }: { timeline: Timeline } = $props();
  const explorer = useExplorer();
  const chart = new Chart(untrack(() => timeline));
  const scale = new Scale(chart.timeline.seconds);
  const { headline, remarks } = paceOf(chart.timeline);

  let list = $state<{ scrollTo(index: number): void }>();
  let share = $state(36);
  /** A group under the cursor. The details stay those of the selected entry. */
  let group = $state<string>();
  const selected = $derived(chart.entries[explorer.view.entry ?? -1]);
  const cursor = $derived(group ?? selected?.position);

  const kinds = $derived(
    KINDS.map((value) => ({ value, amount: chart.having(value).length }))
      .filter(({ amount }) => amount > 0)
      .map(({ value, amount }) => ({ value, label: `${KIND_WORDS[value]} ${formatNumber(amount)}` })),
  );
  const pages = new Pages<Row>(() => {
    const { rows } = chart;
    return async (offset, limit) => ({ total: rows.length, rows: rows.slice(offset, offset + limit) });
  });

  const zoomBy = (factor: number) => scale.zoomBy(factor, selected?.bar?.start);

  onMount(() => {
    const canvas = (explorer.canvas = { fit: scale.fit, zoomBy });
    if (selected) void goTo(selected);
    void session.attempt(async () => void (chart.hitches = await ask('hitches', undefined)));
    return () => explorer.canvas === canvas && (explorer.canvas = undefined);
  });

  function select(entry: Entry) {
    group = undefined;
    explorer.adjust({ entry: entry.position });
    if (entry.bar) scale.bringIn(entry.bar);
  }

  function choose({ key, entries: [entry] }: Row) {
    if (typeof key === 'string') group = key;
    else if (entry) select(entry);
  }

  async function goTo(entry?: Entry) {
    if (!entry) return;
    select(entry);
    const index = chart.reveal(entry);
    // The list takes a turn to hear of its new rows, and can scroll only as far as they go.
    await new Promise((resolve) => setTimeout(resolve));
    await tick();
    list?.scrollTo(index);
  }

  function show(kind: Kind) {
    chart.kind = kind;
    if (selected && chart.shows(selected)) void goTo(selected);
    else list?.scrollTo(0);
  }

  /** The bar whose end let it start, or the failure that kept it from starting. */
  const before = ({ bar, blockedBy }: Entry) =>
    bar
      ? chart.entries[bar.queued?.behind ?? bar.after?.bar ?? -1]
      : chart.having('failed').find(({ address }) => address === blockedBy);

  function after(entry: Entry) {
    const released = chart.entries.filter((other) => other.bar && before(other) === entry);
    return released.find(({ critical }) => critical) ?? released[0];
  }

  function press(event: KeyboardEvent) {
    const row = chart.rows.find(({ key }) => key === cursor);
    const [entry] = row?.entries ?? [];
    if (!row || !entry) return;
    const toggle = () => chart.toggle(row);
    const keys: Record<string, () => unknown> =
      row.open === undefined
        ? {
            ArrowLeft: () => goTo(before(entry)),
            ArrowRight: () => goTo(after(entry)),
            Enter: () => explorer.visitResource({ resource: entry.address, path: [] }),
          }
        : { ArrowLeft: () => row.open && toggle(), ArrowRight: () => row.open || toggle(), Enter: toggle, ' ': toggle };
    if (!keys[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]?.();
  }

  function wheel({ deltaX, deltaY, currentTarget }: WheelEvent & { currentTarget: HTMLElement }) {
    if (Math.abs(deltaX) > Math.abs(deltaY)) scale.pan(deltaX / currentTarget.clientWidth);
  }
</script>

{#snippet tool(Icon: typeof ZoomIn, label: string, onclick: () => void, disabled = false)}
  <button class="icon-button" aria-label={label} title={label} {disabled} {onclick}><Icon /></button>
{/snippet}

<div class="summary">
  <h1>{formatText(headline)}</h1>
  {#if remarks.length > 0}<div class="muted"><Sentence text={joinTexts(remarks)} /></div>{/if}
</div>
<div class="inline toolbar">
  <Segmented label="Show" options={kinds} value={chart.kind} onchange={show} />
  <SearchField label="Filter by address" value={chart.text} onchange={(text) => (chart.text = text)} />
  {#if !chart.hitches}<span class="muted clip" role="status">Looking for retries…</span>{/if}
  {@render tool(ZoomIn, 'Zoom in', () => zoomBy(2))}
  {@render tool(ZoomOut, 'Zoom out', () => zoomBy(1 / 2), scale.isWhole)}
  {@render tool(Maximize, 'Show the whole apply', scale.fit, scale.isWhole)}
</div>

<!-- The list inside has the focus. -->
<!-- svelte-ignore a11y_no_static_element_interactions -->
<div class="chart" onkeydown={press} onwheel={wheel}>
  <div class="axis muted" aria-hidden="true">
    {#each scale.ticks as time (time)}<span style:left={scale.at(time)}>{formatSeconds(time)}</span>{/each}
  </div>
  {#if chart.rows.length > 0}
    <PagedList
      bind:this={list}
      label="Operations"
      {pages}
      rowHeight={26}
      isSelected={({ key }) => key === cursor}
      onselect={choose}
    >
      {#snippet children(row)}<RowView {row} {chart} {scale} />{/snippet}
    </PagedList>
  {:else}
    <Empty reason="filtered" title="The filter hides every operation">
      <button class="button" onclick={() => ([chart.kind, chart.text] = ['all', ''])}>Clear the filter</button>
    </Empty>
  {/if}
</div>
<Legend />
{#if selected}
  <Splitter bind:share label="Height of the details" />
  <section aria-label="Details" style:height="{share}%"><EntryDetail entry={selected} {chart} {goTo} /></section>
{/if}

<style>
  .summary {
    flex: none;
    padding: 10px 14px 2px;
  }

  h1 {
    font-size: clamp(13px, 1.1vw, 15px);
  }

  .chart {
    --names: 40vw;
    --length: 62px;

    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;

    /* The axis has no scroll bar, so the track's width must not depend on that of the list. */
    --track: calc(100vw - var(--names) - var(--length) - 76px);
  }

  .axis {
    position: relative;
    flex: none;
    width: var(--track);
    height: 22px;
    margin-left: calc(var(--names) + var(--length) + 30px);
    font-size: 11px;
    line-height: 22px;

    span {
      position: absolute;
      padding-left: 3px;
      border-left: 1px solid var(--border);
    }
  }

  section {
    display: flex;
    flex: none;
    min-height: 0;
  }
</style>
