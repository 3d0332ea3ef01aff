<!-- @component A paragraph in which addresses may wrap between their parts. -->
<script lang="ts">
  import { formatText, type Text } from '../../shared/model/text.ts';
  import { SHELL } from './shell.ts';

  let { text }: { text: Text } = $props();
</script>

<p>
  {#each formatText(text, SHELL).split(/(?=\.[a-z])/) as part, i (i)}{part}<wbr />{/each}
</p>
