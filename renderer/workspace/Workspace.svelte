<script lang="ts">
  import { untrack } from 'svelte';
  import Evidence from '../evidence/Evidence.svelte';
  import ExportDialog from '../export/ExportDialog.svelte';
  import FindingList from '../findings/FindingList.svelte';
  import LogViewer from '../log/LogViewer.svelte';
  import ResourceList from '../resources/ResourceList.svelte';
  import ResourceTable from '../resources/ResourceTable.svelte';
  import ReviewList from '../review/ReviewList.svelte';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import SourceDialog from '../source/SourceDialog.svelte';
  import TimelinePage from '../timeline/TimelinePage.svelte';
  import Splitter from '../widgets/Splitter.svelte';
  import Dock from './Dock.svelte';
  import { provideExplorer, RESOURCE_PANELS, type Explorer } from './explorer.svelte.ts';
  import GraphPane from './GraphPane.svelte';
  import Header from './Header.svelte';

  let { explorer }: { explorer: Explorer } = $props();
  provideExplorer(untrack(() => explorer));

  const { page, place } = $derived(explorer.view);
  let share = $state(44);
  /** With nothing to show, the details leave their room to the graph. */
  const idle = $derived(!explorer.view.selected && RESOURCE_PANELS.includes(explorer.view.panel));
</script>

<Header />
<div class="body">
  {#if page === 'evidence'}
    <main>
      <h1 class="unseen">Evidence</h1>
      <Evidence />
    </main>
  {:else if page === 'log'}
    <main>
      <h1 class="unseen">Log</h1>
      <LogViewer {place} />
    </main>
  {:else if page === 'timeline'}
    <main><TimelinePage /></main>
  {:else}
    <aside>
      {#if page === 'findings'}<FindingList />{:else if page === 'review' && explorer.reviewing}<ReviewList
          reviewing={explorer.reviewing}
        />{:else}<ResourceList />{/if}
    </aside>
    <main>
      {#if page === 'resources' && explorer.view.table}<ResourceTable />{:else}<GraphPane />{/if}
      <Splitter bind:share label="Height of the details" />
      <section aria-label="Details" style:height={idle ? 'auto' : `${share}%`}><Dock /></section>
    </main>
  {/if}
</div>

{#if dialogs.shown?.is === 'export'}
  <ExportDialog />
{:else if dialogs.shown?.is === 'source'}
  <SourceDialog place={dialogs.shown.place} />
{/if}

<style>
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
    background: var(--surface);
  }

  main,
  aside,
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    min-width: 0;
  }

  main {
    flex: 1;
  }

  aside {
    width: clamp(304px, 25vw, 400px);
    border-right: 1px solid var(--border);
  }
</style>
