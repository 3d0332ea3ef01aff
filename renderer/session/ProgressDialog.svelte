<script lang="ts">
  import Dialog from '../widgets/Dialog.svelte';
  import { session } from './session.svelte.ts';

  let { doing, fraction }: { doing: string; fraction?: number } = $props();
</script>

<div>
  <Dialog title="Opening" width={420} onclose={session.cancel}>
    <div class="stack body">
      <p class="clip" role="status">{doing}…</p>
      {#if fraction === undefined}
        <progress aria-label="Progress"></progress>
      {:else}
        <progress aria-label="Progress" value={fraction}></progress>
      {/if}
    </div>
    {#snippet footer()}<button class="button" data-first onclick={session.cancel}>Cancel</button>{/snippet}
  </Dialog>
</div>

<style>
  /* A quick load ends before this is seen. */
  div > :global(dialog),
  div > :global(dialog::backdrop) {
    animation: appear 0.15s 0.3s backwards;
  }

  @keyframes appear {
    from {
      opacity: 0;
    }
  }

  .body {
    padding: 14px;
  }

  progress {
    width: 100%;
    accent-color: var(--accent);
  }
</style>
