<script lang="ts">
  import Empty from '../widgets/Empty.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  const explorer = useExplorer();
</script>

<Empty reason="filtered" title="The filter hides every resource">
  <p>Masked values are never searched.</p>
  <button class="button" onclick={() => (explorer.resourceFilter = {})}>Clear the filter</button>
</Empty>
