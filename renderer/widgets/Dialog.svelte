<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    width?: number;
    /** Takes the window's height whatever it holds, for content that changes. */
    tall?: boolean;
    onclose: () => void;
    children: Snippet;
    footer?: Snippet;
  }

  let { title, width = 520, tall = false, onclose, children, footer }: Props = $props();

  function show(dialog: HTMLDialogElement) {
    const opener = document.activeElement;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[data-first]')?.focus();
    return () => {
      dialog.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }
</script>

<dialog {@attach show} aria-label={title} class={{ tall }} style:width="{width}px" oncancel={onclose}>
  <div class="inline head">
    <h2 class="grow clip">{title}</h2>
    <button class="icon-button" aria-label="Close" onclick={onclose}><X /></button>
  </div>
  {@render children()}
  {#if footer}<div class="inline foot">{@render footer()}</div>{/if}
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    max-width: calc(100vw - 48px);
    max-height: 88vh;
    margin-top: 6vh;
    padding: 0;
    border: 1px solid var(--border);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: #0a0d1270;
  }

  .tall {
    height: 88vh;
  }

  .head {
    padding: 10px 10px 10px 14px;
    border-bottom: 1px solid var(--border);
    font-size: 14px;
  }

  .foot {
    justify-content: flex-end;
    padding: 10px 14px;
    border-top: 1px solid var(--border);
  }
</style>
