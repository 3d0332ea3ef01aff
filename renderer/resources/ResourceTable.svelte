<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { ask } from '../session/engine.ts';
  import Badge from '../widgets/Badge.svelte';
  import Empty from '../widgets/Empty.svelte';
  import PagedList from '../widgets/PagedList.svelte';
  import { Pages } from '../widgets/pages.svelte.ts';
  import Waiting from '../widgets/Waiting.svelte';
  import { formatNumber } from '../widgets/words.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import { toggleColumn } from './columns.ts';
  import CopyMenu from './CopyMenu.svelte';
  import NoMatch from './NoMatch.svelte';

  const explorer = useExplorer();
  const { columns, sort } = $derived(explorer.arrangement);
  const { selected } = $derived(explorer.view);
  const asked = $derived({ filter: explorer.resourceFilter, columns, sort });
  let answered = $state.raw<typeof asked>();
  let list = $state<{ scrollTo(index: number): void }>();

  const pages = new Pages(() => {
    const [question, { columns }] = [asked, asked];
    return async (offset, limit) => {
      const { total, rows } = await ask('table', { ...question, offset, limit });
      answered = question;
      // By name, so that no cell stands under another's heading while the next answer is on its way.
      return {
        total,
        rows: rows.map((row) => ({ ...row, cells: new Map(columns.map((name, i) => [name, row.cells[i]])) })),
      };
    };
  });

  $effect(() => {
    void [explorer.resourceFilter, sort];
    untrack(() => list)?.scrollTo(0);
  });

  const isSortedBy = (column?: string) => sort !== undefined && sort.column === column;
  const sortBy = (column?: string) =>
    (explorer.arrangement = { columns, sort: { column, descending: isSortedBy(column) && !sort?.descending } });
</script>

{#snippet heading(column?: string)}
  <button class="inline sort" title="Sort by {column ?? 'address'}" onclick={() => sortBy(column)}>
    <span class="clip">{column ?? 'Address'}</span>
    {#if isSortedBy(column) && sort?.descending}
      <ArrowDown aria-label="descending" role="img" />
    {:else if isSortedBy(column)}
      <ArrowUp aria-label="ascending" role="img" />
    {/if}
  </button>
{/snippet}

<div class="inline toolbar">
  <h1 class="grow clip">
    {pages.total === undefined
      ? 'Resources'
      : `${formatNumber(pages.total)} ${pages.total === 1 ? 'resource' : 'resources'}`}, with the values in the state
  </h1>
  <CopyMenu
    label="Copy all"
    choices={[
      ['csv', 'The table as CSV'],
      ['addresses', 'Addresses'],
      ['import', 'Import blocks'],
      ['moved', 'Moved blocks'],
    ]}
    textOf={(as) => ask('copy', { ...asked, as })}
  />
</div>
<div class="sheet">
  {#if pages.error}
    <Empty reason="failed" title="The table could not be made"><p role="alert">{pages.error}</p></Empty>
  {:else if pages.total === undefined}
    <Waiting />
  {:else if pages.total === 0}
    <NoMatch />
  {:else}
    <div class="table" aria-busy={answered !== asked} style:--columns={columns.length}>
      <div class="cells headings" role="group" aria-label="Column headings">
        {@render heading()}
        {#each columns as column (column)}
          <span class="inline heading">
            {@render heading(column)}
            <button
              class="icon-button"
              aria-label="Remove the column {column}"
              onclick={() => (explorer.arrangement = toggleColumn(explorer.arrangement, column))}
            >
              <X />
            </button>
          </span>
        {/each}
      </div>
      <PagedList
        bind:this={list}
        label="Table of resources"
        {pages}
        rowHeight={26}
        isSelected={({ address, deposed }) => selected?.resource === address && selected.deposed === deposed}
        onselect={({ address, deposed }) => explorer.select({ resource: address, path: [], deposed })}
      >
        {#snippet children({ address, deposed, inState, cells })}
          <div class="cells mono">
            <span class="inline">
              <span class="clip tail" title={address}><bdi>{address}</bdi></span>
              {#if deposed}<Badge text="deposed" />{:else if !inState}<Badge text="not in the state" />{/if}
            </span>
            {#each columns as column (column)}<span class="clip" title={cells.get(column)}>
                {cells.get(column)}
              </span>{/each}
          </div>
        {/snippet}
      </PagedList>
    </div>
  {/if}
</div>

<style>
  .sheet {
    display: flex;
    flex: 1;
    min-height: 0;
    overflow-x: auto;
    container-type: inline-size;
  }

  /* The headings have no scroll bar, so the columns' widths must not depend on that of the list. */
  .table {
    --width: max(100cqw - 40px, 300px + var(--columns) * 150px);

    display: flex;
    flex: none;
    flex-direction: column;
    width: calc(var(--width) + 40px);
  }

  /* Only a slow answer shows: the rows are then not yet in the order that the headings say. */
  .table[aria-busy='true'] {
    opacity: 0.5;
    transition: opacity 0s 200ms;
  }

  .cells {
    display: grid;
    flex: none;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    grid-template-columns: minmax(0, 2fr);
    gap: 14px;
    width: var(--width);
  }

  .headings {
    box-sizing: content-box;
    padding: 3px 26px 3px 14px;
    border-bottom: 1px solid var(--border);
    font-size: 12px;
    font-weight: 600;
  }

  .heading,
  .sort {
    gap: 2px;
    min-height: 24px;
  }

  /* Names differ at their ends, so a long one loses its start. */
  .tail {
    direction: rtl;
  }
</style>
