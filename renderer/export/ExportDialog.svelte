<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import { ask, host, unwrap } from '../session/engine.ts';
  import Dialog from '../widgets/Dialog.svelte';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import { messageOf } from '../../shared/result.ts';
  import { query } from '../widgets/query.svelte.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Choices from './Choices.svelte';
  import Masking from './Masking.svelte';
  import Preview from './Preview.svelte';
  import StandIns from './StandIns.svelte';

  const { draft, overview } = useExplorer();
  const noneChosen = $derived(overview.findings.length > 0 && draft.findings.size === 0);
  const made = query(() => (noneChosen ? undefined : ask('export', draft.options)));
  /** Only the file on screen may be saved or copied, and only once it reflects every choice. */
  const file = $derived(made.pending ? undefined : made.value?.file);
  let failure = $state<string>();

  async function save() {
    try {
      if (file && unwrap(await host.save(file))) dialogs.close();
    } catch (error) {
      failure = messageOf(error);
    }
  }
</script>

<Dialog title="Export a report" width={1240} tall onclose={dialogs.close}>
  <div class="panes">
    <div class="stack side"><Choices /></div>
    <div class="preview" aria-busy={made.pending} inert={made.pending}>
      {#if noneChosen}<Empty reason="filtered" title="Choose at least one finding" />{/if}
      <Loaded query={made}>{#snippet children(shown)}<Preview made={shown} />{/snippet}</Loaded>
    </div>
    <div class="stack side">
      <Masking masked={made.value?.masked ?? []} chosen={made.value?.chosen ?? []}>
        {#if !draft.realValues}<StandIns standIns={made.value?.standIns ?? []} />{/if}
      </Masking>
    </div>
  </div>
  {#snippet footer()}
    {#if failure}
      <p class="grow failure" role="alert">{failure}</p>
    {:else}
      <p class="grow muted">
        The preview is exactly what the file holds. Read it before you share it; nothing is sent.
      </p>
    {/if}
    <button class="button primary" disabled={!file} onclick={save}>
      <Download />{host.home === 'web' ? 'Download' : 'Save…'}
    </button>
  {/snippet}
</Dialog>

<style>
  .panes {
    display: grid;
    flex: 1;
    grid-template-columns: 276px minmax(0, 1fr) 260px;
    min-height: 0;
  }

  .side {
    gap: 16px;
    padding: 12px 14px;
    overflow: auto;
  }

  .preview {
    display: flex;
    flex-direction: column;
    min-height: 0;
    border-inline: 1px solid var(--border);
  }

  [aria-busy='true'] {
    opacity: 0.5;
    transition: opacity 0.1s 0.2s;
  }

  .failure {
    color: var(--delete);
  }
</style>
