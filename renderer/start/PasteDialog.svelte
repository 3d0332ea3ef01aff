<script lang="ts">
  import { dialogs } from '../session/dialogs.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';

  let { text = '' }: { text?: string } = $props();
</script>

<Dialog title="Paste an error" width={760} onclose={dialogs.close}>
  <label class="stack">
    <span class="muted">
      The error alone, a whole apply or a CI log. With the plan and the configuration in it, more can be said.
    </span>
    <textarea class="mono" data-first rows="18" wrap="off" spellcheck="false" bind:value={text}></textarea>
  </label>
  {#snippet footer()}
    <button class="button primary" disabled={!text.trim()} onclick={() => session.paste(text)}>Explain</button>
  {/snippet}
</Dialog>

<style>
  label {
    min-height: 0;
    padding: 14px;
  }

  textarea {
    resize: none;
  }
</style>
