<script lang="ts">
  import { runWithLog } from '../../shared/diagnose/gaps.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Commands from '../widgets/Commands.svelte';
  import Empty from '../widgets/Empty.svelte';

  const { tool } = useExplorer().overview;
</script>

<Empty reason="unrecorded" title="No debug log is in these files">
  <p>Faultline can capture one the next time you apply:</p>
  <Commands commands={[runWithLog(tool)]} />
</Empty>
