<script lang="ts">
  import type { Gap } from '../../shared/model/evidence.ts';
  import { formatText } from '../../shared/model/text.ts';
  import Commands from '../widgets/Commands.svelte';

  let { gap }: { gap: Gap } = $props();
</script>

<p>{formatText(gap.what)}</p>
<Commands commands={gap.commands} />
