<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { count } from '../../shared/model/words.ts';
  import { session } from '../session/session.svelte.ts';

  /** `notes` are those that would go with it. */
  let { id, what, notes }: { id: string; what: string; notes: number } = $props();
  let asking = $state(false);
  const label = $derived(`Erase ${what}${notes > 0 ? ` and its ${count(notes, 'note')}` : ''}`);

  /** The second click of a double click lands on a button that the user has not seen. */
  const deliberately = (action: () => unknown) => (event: MouseEvent) => event.detail < 2 && action();
</script>

{#if asking}
  <button class="button small primary" onclick={deliberately(() => session.erase(id))}>
    Erase for good{notes > 0 ? `, with ${count(notes, 'note')}` : ''}
  </button>
  <button class="button small" onclick={deliberately(() => (asking = false))} {@attach (button) => button.focus()}>
    Keep
  </button>
{:else}
  <button class="icon-button" aria-label={label} title={label} onclick={() => (asking = true)}><Trash /></button>
{/if}

<style>
  .primary {
    --tone: var(--delete);
  }
</style>
