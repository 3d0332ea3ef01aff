<script lang="ts">
  import { onMount, tick, untrack } from 'svelte';
  import type { LogFilter } from '../../shared/api/arguments.ts';
  import type { LogRecord } from '../../shared/model/log.ts';
  import type { Place } from '../../shared/model/place.ts';
  import { count } from '../../shared/model/words.ts';
  import { ask, host } from '../session/engine.ts';
  import { session } from '../session/session.svelte.ts';
  import { Pages } from '../widgets/pages.svelte.ts';
  import { formatNumber } from '../widgets/words.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Empty from '../widgets/Empty.svelte';
  import PagedList from '../widgets/PagedList.svelte';
  import Waiting from '../widgets/Waiting.svelte';
  import HttpBadges from './HttpBadges.svelte';
  import LogFilters from './LogFilters.svelte';
  import NoLog from './NoLog.svelte';
  import RecordDetail from './RecordDetail.svelte';

  /** More of a record than one row can show. */
  const ROW_LENGTH = 400;

  interface Props {
    /** Only its records, and no filters. */
    resource?: string;
    /** Which of the resource's records. */
    only?: LogFilter;
    /** The record to go to. */
    place?: Place | null;
  }

  let { resource, only, place }: Props = $props();
  const explorer = useExplorer();
  const hasLog = explorer.overview.files.some(({ format }) => format === 'debug-log');

  let list = $state<{ scrollTo(index: number): void }>();
  let chosen = $state.raw<LogRecord>();
  let growing = $state(false);
  let growths = $state(0);
  /** The place that is still to be reached, while the log is being read. */
  let sought = $derived(place);

  const filter = $derived(resource === undefined ? explorer.logFilter : { resource, ...only });
  const pages = new Pages(() => {
    const [asked] = [filter, growths];
    return async (offset, limit) => {
      const page = await ask('log', { filter: asked, offset, limit });
      growing = page.growing;
      return page;
    };
  });

  onMount(() => host.listen(({ is }) => is === 'log-grew' && growths++));

  $effect(() => {
    void filter;
    untrack(() => list)?.scrollTo(0);
  });

  $effect(() => {
    const target = sought;
    if (target && list && !growing) untrack(() => session.attempt(() => goTo(target)));
  });

  async function goTo(target: Place) {
    sought = null;
    const offset = await ask('logOffset', { filter, place: target });
    [chosen] = (await ask('log', { filter, offset, limit: 1 })).rows;
    await tick();
    list?.scrollTo(offset);
  }
</script>

{#if !hasLog}
  <NoLog />
{:else}
  {#if resource === undefined}
    <LogFilters>
      <span class="muted" role="status">
        {#if pages.total !== undefined}{count(pages.total, 'record')}{growing ? ' so far' : ''}{/if}
      </span>
    </LogFilters>
  {/if}
  {#if pages.error}
    <Empty reason="failed" title="The log could not be shown"><p role="alert">{pages.error}</p></Empty>
  {:else if pages.total}
    <div class="split">
      <PagedList
        bind:this={list}
        label="Log records"
        {pages}
        rowHeight={24}
        isSelected={({ file, line }) => chosen?.file === file && chosen.line === line}
        onselect={(record) => (chosen = record)}
      >
        {#snippet children({ line, level, http, text })}
          <span class="mono muted line">{formatNumber(line)}</span>
          <span class="mono level {level}">{level}</span>
          {#if http}<HttpBadges {http} />{/if}
          {#if http?.operation}<strong class="mono clip operation">{http.operation}</strong>{/if}
          <span class="mono clip grow">{text.slice(0, ROW_LENGTH)}</span>
        {/snippet}
      </PagedList>
      {#if chosen}<RecordDetail record={chosen} onclose={() => (chosen = undefined)} />{/if}
    </div>
    {#if !explorer.opened.live}
      <p class="muted toolbar">Only the records that a finding rests on were kept. The original files have the rest.</p>
    {/if}
  {:else if growing || pages.total === undefined}
    <Waiting />
  {:else if resource === undefined && Object.values(filter).some(Boolean)}
    <Empty reason="filtered" title="The filter hides every record">
      <button class="button" onclick={() => (explorer.logFilter = {})}>Clear the filter</button>
    </Empty>
  {:else if !explorer.opened.live}
    <Empty reason="unrecorded" title="No such log record was kept">
      <p>Only the records that a finding rests on are kept. The original files have the whole log.</p>
    </Empty>
  {:else if only?.http}
    <Empty reason="unrecorded" title="No request can be tied to it">
      <p>Not every provider logs its requests. Any that the log does not tie to one resource are on the Log page.</p>
    </Empty>
  {:else}
    <Empty reason="unrecorded" title={resource ? 'No log record names this resource' : 'The log holds no record'} />
  {/if}
{/if}

<style>
  .split {
    display: flex;
    flex: 1;
    min-height: 0;
  }

  .line {
    flex: none;
    min-width: 6ch;
    text-align: right;
  }

  .level {
    flex: none;
    width: 5ch;
    color: var(--muted);
    font-size: 11px;
    text-transform: uppercase;
  }

  .operation {
    max-width: 45%;
    font-weight: 600;
  }

  .info {
    color: var(--accent);
  }

  .warn {
    color: var(--update);
    font-weight: 700;
  }

  .error {
    color: var(--delete);
    font-weight: 700;
  }
</style>
