<script lang="ts">
  import { editLines } from '../../shared/explain/edit.ts';
  import type { Edit } from '../../shared/model/finding.ts';
  import PlaceLink from '../source/PlaceLink.svelte';
  import CopyButton from '../widgets/CopyButton.svelte';

  let { edit }: { edit: Edit } = $props();
</script>

<div class="inline">
  <!-- Without a line, the file may not exist yet. -->
  <span class="grow">
    {#if edit.place.line}<PlaceLink place={edit.place} />{:else}{edit.place.file}{/if}
  </span>
  {#if edit.after}<CopyButton text={edit.after} label="Copy the new lines" />{/if}
</div>
<div class="well" role="group" aria-label="The edit">
  {#each editLines(edit) as line, i (i)}
    <pre style:color="var(--{line.startsWith('-') ? 'delete' : 'create'})">{line}</pre>
  {/each}
</div>

<style>
  pre {
    margin: 0;
    white-space: pre-wrap;
  }
</style>
