<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import type { RootOffer } from '../../shared/api/answers.ts';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';

  let { roots, choose }: { roots: RootOffer[]; choose: (root: string) => void } = $props();
</script>

<Dialog title="Choose a root module" onclose={dialogs.close}>
  <p class="muted">This directory holds {roots.length} root modules. Choose the one where Terraform ran.</p>
  <ul class="scroll">
    {#each roots as { name: root, lacks } (root)}
      <li>
        <button class="item" data-first onclick={() => choose(root)}>
          <span class="inline">
            <Folder /><code>{root || '.'}</code>{#if lacks}<span class="muted">no {lacks}</span>{/if}
          </span>
        </button>
      </li>
    {/each}
  </ul>
</Dialog>

<style>
  p {
    padding: 12px 14px 6px;
  }

  ul {
    flex: auto;
    padding-bottom: 10px;
  }
</style>
