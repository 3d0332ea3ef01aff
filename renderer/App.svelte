<script lang="ts">
  import { onMount } from 'svelte';
  import CompareDialog from './history/CompareDialog.svelte';
  import HistoryDialog from './history/HistoryDialog.svelte';
  import { listenToKeys, runMenuCommand } from './keyboard/commands.ts';
  import HelpDialog from './keyboard/HelpDialog.svelte';
  import Palette from './keyboard/Palette.svelte';
  import Banners from './session/Banners.svelte';
  import { dialogs } from './session/dialogs.svelte.ts';
  import { host } from './session/engine.ts';
  import ProgressDialog from './session/ProgressDialog.svelte';
  import { session } from './session/session.svelte.ts';
  import DropZone from './start/DropZone.svelte';
  import PasteDialog from './start/PasteDialog.svelte';
  import RootDialog from './start/RootDialog.svelte';
  import Start from './start/Start.svelte';
  import Workspace from './workspace/Workspace.svelte';

  const shown = $derived(dialogs.shown);

  onMount(listenToKeys);
  onMount(() => host.listen((event) => (event.is === 'menu' ? runMenuCommand(event.command) : session.hear(event))));
  onMount(() => void session.start());
</script>

<svelte:head>
  <title>{session.showing ? `${session.showing.overview.name} · Faultline` : 'Faultline'}</title>
</svelte:head>

<Banners />
{#if session.showing}
  {#key session.showing}<Workspace explorer={session.showing} />{/key}
{:else if session.started}
  <Start />
{/if}

{#if shown?.is === 'palette'}
  <Palette />
{:else if shown?.is === 'help'}
  <HelpDialog />
{:else if shown?.is === 'paste'}
  <PasteDialog text={shown.text} />
{:else if shown?.is === 'roots'}
  <RootDialog roots={shown.roots} choose={shown.choose} />
{:else if shown?.is === 'history'}
  <HistoryDialog />
{:else if shown?.is === 'compare'}
  <CompareDialog earlier={shown.earlier} later={shown.later} />
{/if}

{#if session.progress}<ProgressDialog {...session.progress} />{/if}
<DropZone />
