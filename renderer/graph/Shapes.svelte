<script lang="ts">
  import type { Shape } from '../../shared/graph/drawing/shapes.ts';

  const { shapes }: { shapes: Shape[] } = $props();
</script>

{#each shapes as { tag, attributes, text }, index (index)}
  <svelte:element this={tag} xmlns="http://www.w3.org/2000/svg" {...attributes}>{text}</svelte:element>
{/each}
