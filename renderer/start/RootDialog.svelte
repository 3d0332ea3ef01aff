<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';

  let { roots, choose }: { roots: string[]; choose: (root: string) => void } = $props();
</script>

<Dialog title="Choose a root module" onclose={dialogs.close}>
  <p class="muted">This directory holds {roots.length} root modules. Choose the one where Terraform ran.</p>
  <ul class="scroll">
    {#each roots as root (root)}
      <li>
        <button class="item" data-first onclick={() => choose(root)}>
          <span class="inline"><Folder /><code>{root || '.'}</code></span>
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
