<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Copy from '@lucide/svelte/icons/copy';

  interface Props {
    text: string | (() => Promise<string>);
    label: string;
    /** Shows the label beside the icon. */
    spelled?: boolean;
  }

  let { text, label, spelled }: Props = $props();
  let copied = $state(false);

  async function copy() {
    await navigator.clipboard.writeText(typeof text === 'string' ? text : await text());
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<button
  class={spelled ? 'button small' : 'icon-button'}
  aria-label={copied ? 'Copied' : label}
  title={label}
  onclick={copy}
>
  {#if copied}<Check />{:else}<Copy />{/if}{spelled ? label : ''}
</button>
