<script lang="ts">
  import { session } from '../session/session.svelte.ts';

  let over = $state(false);

  function hover(event: DragEvent) {
    over = event.dataTransfer?.types.includes('Files') ?? false;
    if (over) event.preventDefault();
  }

  function drop(event: DragEvent) {
    over = false;
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    session.drop(event.dataTransfer);
  }
</script>

<svelte:window ondragover={hover} ondragleave={(event) => (over &&= event.relatedTarget !== null)} ondrop={drop} />

{#if over}<div>Drop a folder or files to open them</div>{/if}

<style>
  div {
    position: fixed;
    inset: 10px;
    z-index: 10;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: color-mix(in srgb, var(--surface) 92%, transparent);
    font-size: 18px;
    pointer-events: none;
  }
</style>
