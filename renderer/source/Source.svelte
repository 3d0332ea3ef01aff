<script lang="ts">
  import type { Place } from '../../shared/model/place.ts';
  import { ask } from '../session/engine.ts';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Listing from './Listing.svelte';

  let { place }: { place: Place } = $props();
  const { live } = useExplorer().opened;
  const source = query(async () => {
    const { file, line } = place;
    return { line, excerpt: await ask('source', { file, line }) };
  });
</script>

<Loaded query={source}>
  {#snippet children(shown)}
    {#if shown.excerpt}
      {#key shown}<Listing excerpt={shown.excerpt} line={shown.line} />{/key}
    {:else if live}
      <Empty reason="unrecorded" title="No text to show"><p>{place.file} cannot be shown as text.</p></Empty>
    {:else}
      <Empty reason="unrecorded" title="This text was not kept">
        <p>A kept run or a bundle holds only the excerpts that its findings need.</p>
      </Empty>
    {/if}
  {/snippet}
</Loaded>
