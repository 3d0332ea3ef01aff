<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';

  let { text, label }: { text: string; label: string } = $props();
  let copied = $state(false);

  async function copy() {
    await navigator.clipboard.writeText(text);
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<button class="icon-button" aria-label={copied ? 'Copied' : label} title={label} onclick={copy}>
  {#if copied}<Check />{:else}<Copy />{/if}
</button>
