<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children: Snippet } = $props();
</script>

<section class="stack">
  <h3 class="caption">{title}</h3>
  {@render children()}
</section>
