<script lang="ts">
  import { onMount } from 'svelte';
  import { count } from '../../shared/model/words.ts';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import { formatTime } from '../widgets/words.ts';
  import Dialog from '../widgets/Dialog.svelte';
  import Empty from '../widgets/Empty.svelte';
  import EraseButton from './EraseButton.svelte';

  const { directories, problem } = $derived(session.history);
  let ticked = $state<Record<string, boolean>>({});
  const [earlier, later, third] = $derived(
    directories
      .flatMap(({ runs }) => runs.filter(({ id }) => ticked[id]))
      .sort((a, b) => a.keptAt.localeCompare(b.keptAt)),
  );

  const compare = () => earlier && later && dialogs.show({ is: 'compare', earlier: earlier.id, later: later.id });

  onMount(() => void session.refreshHistory());
</script>

<Dialog title="History" width={820} onclose={dialogs.close}>
  <div class="scroll stack">
    {#each directories as { id, name, location, notes, runs } (id)}
      <section class="stack" aria-label={name}>
        <div class="inline head">
          <h3>{name}</h3>
          <span class="muted clip grow" title={location}>{location}</span>
          {#if notes > 0}<span class="muted">{count(notes, 'note')}</span>{/if}
          <EraseButton {id} what="all runs of {name}" {notes} />
        </div>
        {#if runs.length > 0}
          <ul class="card">
            {#each runs as { id, run, keptAt, headline, findings, notes } (id)}
              <li class="inline">
                <input type="checkbox" aria-label="Compare {run.label}" bind:checked={ticked[id]} />
                <div class="grow">
                  <p class="clip">
                    {run.label} <span class="muted">· {count(findings, 'finding')} · kept {formatTime(keptAt)}</span>
                  </p>
                  <p class="muted clip" title={headline}>{headline}</p>
                </div>
                <button class="button small" onclick={() => session.open(id)}>Open</button>
                <EraseButton {id} what="this run" {notes} />
              </li>
            {/each}
          </ul>
        {/if}
      </section>
    {:else}
      {#if problem}
        <Empty reason="failed" title="The history cannot be used"><p>{problem}</p></Empty>
      {:else}
        <Empty reason="unrecorded" title="No runs are kept"><p>Each run that you open is kept here, masked.</p></Empty>
      {/if}
    {/each}
  </div>
  {#snippet footer()}
    <p class="muted grow">Tick two runs to compare them. Erasing never touches your own files.</p>
    <button class="button primary" disabled={!later || !!third} onclick={compare}>Compare</button>
  {/snippet}
</Dialog>

<style>
  .scroll {
    flex: auto;
    gap: 16px;
    padding: 14px;
  }

  .head {
    padding-right: 9px;
  }

  li {
    padding: 6px 8px;
  }
</style>
