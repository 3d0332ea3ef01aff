<!-- @component An address or a path, which wraps between its parts. -->
<script lang="ts">
  let { text }: { text: string } = $props();
</script>

<code>
  {#each text.split(/(?=[.[/])/) as part, i (i)}{part}<wbr />{/each}
</code>

<style>
  code {
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>
