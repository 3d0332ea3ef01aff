<script lang="ts">
  import { runWithLog } from '../../shared/diagnose/gaps.ts';
  import { ask } from '../session/engine.ts';
  import Commands from '../widgets/Commands.svelte';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import TimelineView from './TimelineView.svelte';

  const { tool, run } = useExplorer().overview;
  const timeline = query(() => ask('timeline', undefined));
  const wasNotApplied = run.outcome === 'not-applied' || run.outcome === 'plan-failed';
</script>

<Loaded query={timeline}>
  {#snippet children(shown)}
    {#if shown}
      <TimelineView timeline={shown} />
    {:else}
      <h1 class="unseen">Timeline</h1>
      <Empty reason="unrecorded" title={wasNotApplied ? 'Nothing was applied' : 'These files show no operation'}>
        <p>A timeline is made from an apply's output or its debug log. Faultline can capture both the next time:</p>
        <Commands commands={[runWithLog(tool)]} />
      </Empty>
    {/if}
  {/snippet}
</Loaded>
