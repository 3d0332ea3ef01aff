<script lang="ts">
  import ClipboardPaste from '@lucide/svelte/icons/clipboard-paste';
  import Files from '@lucide/svelte/icons/files';
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import icon from '../../assets/icon.svg';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import Recent from './Recent.svelte';

  const { example, explorer } = $derived(session);

  function paste(event: ClipboardEvent) {
    if (dialogs.shown) return;
    event.preventDefault();
    dialogs.show({ is: 'paste', text: event.clipboardData?.getData('text') });
  }
</script>

<svelte:window onpaste={paste} />

{#snippet way(Icon: typeof Files, title: string, detail: string, onclick: () => void)}
  <button class="way" {onclick}>
    <span class="inline"><Icon /><strong>{title}</strong></span>
    <span class="muted">{detail}</span>
  </button>
{/snippet}

<main class="scroll">
  <div class="stack sheet">
    <div class="inline brand">
      <img src={icon} alt="" width="44" height="44" />
      <div class="grow">
        <h1>Faultline</h1>
        <p class="muted">See where a Terraform or OpenTofu apply really went wrong, or look through a plan or state.</p>
      </div>
    </div>

    <div class="ways">
      {@render way(FolderOpen, 'Open a folder', 'The directory where the apply ran', () => session.pick('folder'))}
      {@render way(Files, 'Open files', 'A plan, a state, a log or a report bundle', () => session.pick('files'))}
      {@render way(ClipboardPaste, 'Paste an error', 'From a terminal or a CI job', () =>
        dialogs.show({ is: 'paste' }),
      )}
      {#if example}
        {@render way(FlaskConical, 'See the example', 'A real apply that failed halfway', () =>
          session.open(example.id),
        )}
      {/if}
    </div>

    {#if explorer}
      <p><button class="link" onclick={() => explorer.enter('push')}>Return to {explorer.overview.name}</button></p>
    {/if}
    <Recent />
    <p class="muted">
      You can also drop a folder or files on this window. Faultline never changes them, masks their secrets and sends
      nothing over the network.
    </p>
  </div>
</main>

<style>
  main {
    display: grid;
    padding: 24px;
  }

  .sheet {
    gap: 22px;
    width: min(640px, 100%);
    margin: auto;
  }

  .brand {
    gap: 14px;
  }

  h1 {
    font-size: 22px;
    letter-spacing: -0.01em;
    line-height: 1.25;
  }

  .ways {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 10px;
  }

  .way {
    display: grid;
    gap: 2px;
    padding: 14px 16px;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--surface);

    &:hover {
      border-color: var(--accent);
    }

    :global(svg) {
      color: var(--accent);
    }
  }

  strong {
    font-weight: 600;
  }
</style>
