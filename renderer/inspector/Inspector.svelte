<script lang="ts">
  import { columnsOf, rowOf } from '../../shared/values/rows.ts';
  import Contrasts from '../findings/Contrasts.svelte';
  import LogViewer from '../log/LogViewer.svelte';
  import ReasonsOf from '../review/ReasonsOf.svelte';
  import { ask } from '../session/engine.ts';
  import Source from '../source/Source.svelte';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import Section from '../widgets/Section.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Facts from './Facts.svelte';
  import ValueTable from './ValueTable.svelte';

  const explorer = useExplorer();
  const panel = $derived(explorer.view.panel);
  const address = $derived(explorer.view.selected?.resource);
  const deposed = $derived(explorer.view.selected?.deposed);
  const resource = query(() => (address === undefined ? undefined : ask('resource', { address, deposed })));
  /** The next plan starts from a refresh, which is no stage of the resource: only the finding has that value. */
  const recurring = $derived(
    explorer.overview.findings
      .filter((finding) => finding.kind === 'perpetual-diff' && finding.resource === address)
      .flatMap(({ victimValues }) => victimValues),
  );
</script>

{#if address === undefined}
  <p class="muted toolbar">Select a resource on the graph, in the list or by searching.</p>
{:else}
  <Loaded query={resource}>
    {#snippet children(shown)}
      {#if !shown}
        <Empty reason="unrecorded" title="Not in these files"><p>Nothing is recorded of {address}.</p></Empty>
      {:else}
        <Facts resource={shown} />
        <ReasonsOf resource={shown} />
        <!-- Keyed, so that a revealed value never outlives its resource. -->
        {#key shown}
          {#if panel === 'values'}
            {const rows = $derived(rowOf(columnsOf(shown)).children)}
            {#if rows.length > 0}
              <div class="scroll">
                {#if recurring.length > 0}
                  <div class="recurring">
                    <Section title="What the next plan changes again">
                      <Contrasts contrasts={recurring} named />
                    </Section>
                  </div>
                {/if}
                <ValueTable {rows} resource={shown} />
              </div>
            {:else}
              <Empty reason="unrecorded" title="Its values are not in these files">
                <button class="link" onclick={() => explorer.go({ page: 'evidence', place: null })}>
                  See what is missing
                </button>
              </Empty>
            {/if}
          {:else if panel === 'log'}
            <LogViewer resource={shown.address} />
          {:else if shown.declared}
            <p class="muted toolbar">{shown.declared.file}</p>
            <Source place={shown.declared} />
          {:else}
            <Empty reason="unrecorded" title="Its configuration is not in these files" />
          {/if}
        {/key}
      {/if}
    {/snippet}
  </Loaded>
{/if}

<style>
  .toolbar {
    padding-block: 3px;
    font-size: 12px;
  }

  .recurring {
    padding: 10px 14px;
  }
</style>
