<script lang="ts">
  import type { Path } from '../../shared/model/path.ts';
  import { formatRef } from '../../shared/model/ref.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Name from '../widgets/Name.svelte';

  let { resource, path = [] }: { resource: string; path?: Path } = $props();
  const explorer = useExplorer();
</script>

<button class="link" onclick={() => explorer.visitResource({ resource, path })}>
  <Name text={formatRef({ resource, path })} />
</button>
