<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { session } from '../session/session.svelte.ts';

  let { id, what }: { id: string; what: string } = $props();
  let asking = $state(false);
</script>

{#if asking}
  <button class="button small" onclick={() => (asking = false)} {@attach (button) => button.focus()}>Keep</button>
  <button class="button small primary" onclick={() => session.erase(id)}>Erase for good</button>
{:else}
  <button class="icon-button" aria-label="Erase {what}" title="Erase {what}" onclick={() => (asking = true)}>
    <Trash />
  </button>
{/if}

<style>
  .primary {
    --tone: var(--delete);
  }
</style>
