<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CopyIcon from '@lucide/svelte/icons/copy';
  import type { Copy } from '../../shared/browse/choices.ts';
  import { session } from '../session/session.svelte.ts';

  interface Props {
    label: string;
    choices: [as: Copy, label: string][];
    textOf: (as: Copy) => string | Promise<string>;
  }

  let { label, choices, textOf }: Props = $props();
  const id = $props.id();
  let copied = $state(false);

  async function copy(as: Copy) {
    await navigator.clipboard.writeText(await textOf(as));
    copied = true;
    setTimeout(() => (copied = false), 1500);
  }
</script>

<button class="button small" popovertarget={id} style:anchor-name="--{id}">
  {#if copied}<Check aria-label="Copied" role="img" />{:else}<CopyIcon />{/if}{label}
</button>
<div {id} popover role="group" aria-label={label} style:position-anchor="--{id}">
  {#each choices as [as, words] (as)}
    <button class="item" popovertarget={id} popovertargetaction="hide" onclick={() => session.attempt(() => copy(as))}>
      {words}
    </button>
  {/each}
</div>

<style>
  [popover] {
    padding: 4px 0;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }

  /* A browser without anchors shows it in the middle. */
  @supports (position-area: bottom) {
    [popover] {
      inset: auto;
      margin: 4px 0;
      position-area: bottom span-left;
      position-try-fallbacks: flip-block;
    }
  }
</style>
