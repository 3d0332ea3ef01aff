<script lang="ts">
  import { ask } from '../session/engine.ts';
  import Dialog from '../widgets/Dialog.svelte';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import StateChanges from './StateChanges.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const { live } = useExplorer().opened;
  const states = query(() => ask('states', undefined));
</script>

<Dialog title="Compare two states" width={1100} tall {onclose}>
  <Loaded query={states}>
    {#snippet children(states)}
      {#if states.length > 1}
        <StateChanges {states} />
      {:else}
        <Empty
          reason="unrecorded"
          title={live ? `These files hold ${states[0] ? 'only one' : 'no'} state` : 'The state files were not kept'}
        >
          <p>Open two state files together, or a folder with a state and its backup. The History compares kept runs.</p>
        </Empty>
      {/if}
    {/snippet}
  </Loaded>
</Dialog>
