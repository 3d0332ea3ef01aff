<script lang="ts">
  import type { Snippet } from 'svelte';

  let { left, right }: { left: Snippet; right: Snippet } = $props();
</script>

<div class="columns">
  <div class="stack">{@render left()}</div>
  <div class="stack">{@render right()}</div>
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(400px, 100%), 1fr));
    gap: 16px 32px;
    padding: 12px 14px;
  }

  .stack {
    gap: 16px;
  }
</style>
