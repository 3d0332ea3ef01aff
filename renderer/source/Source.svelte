<script lang="ts">
  import { formatPlace, type Place } from '../../shared/model/place.ts';
  import FileEntry from '../evidence/FileEntry.svelte';
  import { ask } from '../session/engine.ts';
  import CopyButton from '../widgets/CopyButton.svelte';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Listing from './Listing.svelte';

  let { place }: { place: Place } = $props();
  const { opened, overview } = useExplorer();
  const file = $derived(overview.files.find(({ path }) => path === place.file));
  const source = query(async () => {
    const { file, line } = place;
    return { line, excerpt: await ask('source', { file, line }) };
  });
</script>

<Loaded query={source}>
  {#snippet children(shown)}
    {#if shown.excerpt}
      {#key shown}<Listing excerpt={shown.excerpt} line={shown.line} />{/key}
    {:else if opened.live && file}
      <ul><FileEntry {file} /></ul>
      <Empty reason="unrecorded" title="Its text is not shown">
        <p>Only configuration and console output are. As plain text, a state or a plan cannot be masked safely.</p>
        <p class="inline">
          <code>{formatPlace(place)}</code><CopyButton text={formatPlace(place)} label="Copy the place" />
        </p>
      </Empty>
    {:else if opened.live}
      <Empty reason="unrecorded" title="Not in these files" />
    {:else}
      <Empty reason="unrecorded" title="This text was not kept">
        <p>A kept run or a bundle holds only the excerpts that its findings need.</p>
      </Empty>
    {/if}
  {/snippet}
</Loaded>
