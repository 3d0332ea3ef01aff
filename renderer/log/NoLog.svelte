<script lang="ts">
  import { commandOf } from '../../shared/model/tool.ts';
  import Commands from '../widgets/Commands.svelte';
  import Empty from '../widgets/Empty.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  const { tool } = useExplorer().overview;
</script>

<Empty reason="unrecorded" title="No debug log is in these files">
  <p>Faultline can capture one the next time you apply:</p>
  <Commands commands={[`faultline run --keep ../evidence -- ${commandOf(tool)} apply`]} />
</Empty>
