<script lang="ts">
  import type { Gap } from '../../shared/model/evidence.ts';
  import Commands from '../widgets/Commands.svelte';
  import { capitalise } from '../widgets/words.ts';

  let { gap }: { gap: Gap } = $props();
</script>

<p>{capitalise(gap.what)}</p>
<Commands commands={gap.commands} />
