<!-- @component A paragraph in which addresses may wrap between their parts. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

<p>
  {#each text.split(/(?=\.[a-z])/) as part, i (i)}{part}<wbr />{/each}
</p>
