<!-- @component One operation, or a group of them, with its place on the time axis. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { formatSeconds } from '../../shared/model/timeline.ts';
  import { hasFailed, stretchesOf, type Row } from '../../shared/timeline/outline.ts';
  import { readyAt } from '../../shared/timeline/summary.ts';
  import ActionMark from '../resources/ActionMark.svelte';
  import Badge from '../widgets/Badge.svelte';
  import { formatNumber } from '../widgets/words.ts';
  import { badgesOf } from './badges.ts';
  import type { Chart } from './chart.svelte.ts';
  import './marks.css';
  import type { Scale } from './scale.svelte.ts';

  /** A narrower share of the axis is a pixel or two. */
  const FINEST = 1 / 300;

  let { row, chart, scale }: { row: Row; chart: Chart; scale: Scale } = $props();
  const { key, name, depth, entries, open } = $derived(row);
  const entry = $derived(open === undefined ? entries[0] : undefined);
  const bar = $derived(entry?.bar);

  const stretches = (among: typeof entries) => stretchesOf(among, scale.length * FINEST);
  const busy = $derived(stretches(entries));
  const length = $derived(busy[0] && (busy.at(-1)?.end ?? 0) - busy[0].start);
</script>

{#snippet mark(look: string, start: number, end: number)}
  <i class="time-mark {look}" style:left={scale.at(start)} style:width={scale.across(end - start)}></i>
{/snippet}

<!-- The list has the focus and takes the keys. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions -->
<div class="inline name" style:padding-left="{depth * 14}px" onclick={() => chart.toggle(row)}>
  {#if entry}
    <ActionMark action={entry.action} />
  {:else}
    <span class="fold" role="img" aria-label={open ? 'open' : 'closed'}>
      {#if open}<ChevronDown />{:else}<ChevronRight />{/if}
    </span>
  {/if}
  <span class="mono clip tail" title={entry?.address ?? String(key)}><bdi>{name}</bdi></span>
  {#if !entry}<span class="muted amount">{formatNumber(entries.length)}</span>{/if}
  {#if !open}{#each badgesOf(row, chart) as badge (badge.text)}<Badge {...badge} />{/each}{/if}
  {#if entry?.critical}<span class="unseen">on the critical path</span>{/if}
</div>
<span class="mono muted length">
  {#if length !== undefined && bar?.status !== 'refused'}{bar?.open ? '≥' : ''}{formatSeconds(length)}{/if}
</span>
<div class={['track', { group: !entry }]} aria-hidden="true">
  {#each scale.ticks as time (time)}<i class="tick" style:left={scale.at(time)}></i>{/each}
  <div class="marks">
    {#if bar?.held}{@render mark('held', bar.held.since, readyAt(chart.timeline, bar))}{/if}
    {#if bar?.queued}{@render mark('queued', bar.queued.since, bar.start)}{/if}
    {#if bar?.open}{@render mark('open', bar.end, bar.end + scale.length / 25)}{/if}
    {#each busy as { start, end }, i (i)}{@render mark('ran', start, end)}{/each}
    {#each stretches(entries.filter(({ critical }) => critical)) as { start, end }, i (i)}
      {@render mark('critical', start, end)}
    {/each}
    {#each stretches(entries.filter(hasFailed)) as { end }, i (i)}{@render mark('failed', end, end)}{/each}
  </div>
</div>

<style>
  .name {
    flex: none;
    gap: 6px;
    align-self: stretch;
    width: var(--names);
    overflow: hidden;
  }

  .fold {
    display: grid;
    flex: none;
    place-items: center;
    width: 20px;
  }

  /* Names differ at their ends, so a long one loses its start. */
  .tail {
    min-width: 8ch;
    direction: rtl;
    text-align: left;
  }

  .amount {
    font-size: 11px;
  }

  .length {
    flex: none;
    width: var(--length);
    padding-right: 5px;
    text-align: right;
  }

  .track {
    position: relative;
    flex: none;
    align-self: stretch;
    width: var(--track);
    clip-path: inset(0 -8px);
  }

  .marks {
    position: absolute;
    inset: 0;
  }

  .group {
    --thickness: 6px;
  }

  .tick {
    position: absolute;
    inset-block: 0;
    border-left: 1px solid color-mix(in srgb, var(--border) 55%, transparent);
  }
</style>
