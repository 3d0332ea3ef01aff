<script lang="ts">
  import { formatAddress, formatModule, parseAddress } from '../../shared/model/address.ts';
  import type { ResourceSummary } from '../../shared/model/analysis.ts';
  import { ask } from '../session/engine.ts';
  import Badge from '../widgets/Badge.svelte';
  import Empty from '../widgets/Empty.svelte';
  import PagedList from '../widgets/PagedList.svelte';
  import { Pages } from '../widgets/pages.svelte.ts';
  import { query } from '../widgets/query.svelte.ts';
  import Segmented from '../widgets/Segmented.svelte';
  import Waiting from '../widgets/Waiting.svelte';
  import { formatNumber } from '../widgets/words.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import ActionMark from './ActionMark.svelte';
  import Columns from './Columns.svelte';
  import Filters from './Filters.svelte';
  import { badgesOf } from './looks.ts';
  import NoMatch from './NoMatch.svelte';
  import StatesDialog from './StatesDialog.svelte';

  const LAYOUTS = [
    { value: 'graph', label: 'Graph' },
    { value: 'table', label: 'Table' },
  ] as const;

  const explorer = useExplorer();
  const facets = query(() => ask('facets', undefined));
  const pages = new Pages(() => {
    const filter = explorer.resourceFilter;
    return (offset, limit) => ask('resources', { filter, offset, limit });
  });

  let comparing = $state(false);

  const isSelected = ({ address, deposed }: ResourceSummary) =>
    explorer.view.selected?.resource === address && explorer.view.selected.deposed === deposed;

  function split(address: string): [name: string, module: string] {
    const parts = parseAddress(address);
    return parts ? [formatAddress({ ...parts, module: [] }), formatModule(parts.module)] : [address, ''];
  }
</script>

{#if pages.error}
  <Empty reason="failed" title="The resources could not be listed"><p role="alert">{pages.error}</p></Empty>
{:else if facets.value?.total === 0}
  <Empty reason="unrecorded" title="These files name no resources">
    <button class="link" onclick={() => explorer.go({ page: 'evidence' })}>See what is missing</button>
  </Empty>
{:else if facets.value && pages.total !== undefined}
  <div class="inline layouts">
    <Segmented
      label="Show as"
      options={LAYOUTS}
      value={explorer.view.table ? 'table' : 'graph'}
      onchange={(layout) => explorer.go({ table: layout === 'table' || undefined })}
    />
    <button class="button small" onclick={() => (comparing = true)}>Compare states</button>
  </div>
  <Filters facets={facets.value} />
  {#if explorer.view.table}
    <Columns />
  {:else if pages.total === 0}
    <NoMatch />
  {:else}
    <PagedList
      label="Resources"
      {pages}
      rowHeight={42}
      {isSelected}
      onselect={({ address, deposed }) => explorer.visitResource({ resource: address, path: [], deposed })}
    >
      {#snippet children(resource)}
        {const [name, module] = $derived(split(resource.address))}
        <ActionMark action={resource.action} />
        <div class="grow" title={resource.address}>
          <div class="mono clip tail"><bdi>{name}</bdi></div>
          <div class="inline detail">
            <span class="muted clip grow tail"><bdi>{module || 'root module'}</bdi></span>
            {#each badgesOf(resource) as badge (badge.text)}<Badge {...badge} />{/each}
          </div>
        </div>
      {/snippet}
    </PagedList>
  {/if}
  <p class="muted total" role="status">{formatNumber(pages.total)} of {formatNumber(facets.value.total)} shown</p>
{:else}
  <Waiting />
{/if}
{#if comparing}<StatesDialog onclose={() => (comparing = false)} />{/if}

<style>
  .layouts {
    flex: none;
    justify-content: space-between;
    padding: 10px 14px 0;
  }

  /* Names differ at their ends, so a long one loses its start. */
  .tail {
    direction: rtl;
    text-align: left;
  }

  .detail {
    gap: 4px;
    font-size: 11px;
  }

  .total {
    padding: 4px 14px;
    border-top: 1px solid var(--border);
    font-size: 11px;
  }
</style>
