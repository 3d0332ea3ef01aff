<script lang="ts">
  import { formatRef } from '../../shared/model/finding.ts';
  import Name from '../widgets/Name.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  let { resource, attribute = null }: { resource: string; attribute?: string | null } = $props();
  const explorer = useExplorer();
</script>

<button class="link" onclick={() => explorer.visitResource({ resource, attribute })}>
  <Name text={formatRef({ resource, attribute })} />
</button>
