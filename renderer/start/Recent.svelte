<script lang="ts">
  import { elide } from '../../shared/graph/text.ts';
  import { count } from '../../shared/model/words.ts';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import { formatTime } from '../widgets/words.ts';

  const SHOWN = 5;
  /** The end of a path tells directories of one name apart, so it is the middle that gives way. */
  const LONGEST_PATH = 42;

  /** An upload or a paste has no directory to read again, so its latest kept run opens instead. */
  const recent = $derived(
    session.history.directories
      .flatMap(({ id, name, location, runs: [latest] }) => {
        const opens = location ? id : latest?.id;
        return opens ? [{ opens, name, location, latest }] : [];
      })
      .slice(0, SHOWN),
  );
</script>

{#if session.history.problem}<p role="status">{session.history.problem}</p>{/if}
{#if recent.length > 0}
  <section class="stack" aria-label="Recent">
    <div class="inline">
      <h2 class="caption grow">Recent</h2>
      <button class="link" onclick={() => dialogs.show({ is: 'history' })}>History</button>
    </div>
    <ul class="card">
      {#each recent as { opens, name, location, latest } (opens)}
        <li>
          <button class="item" onclick={() => session.open(opens)}>
            <span class="inline">
              <strong class="clip">{name}</strong>
              <span class="muted clip grow" title={location}>
                {location ? elide(location, LONGEST_PATH) : 'kept copy'}
              </span>
              {#if latest}
                <span class="muted">{count(latest.findings, 'finding')} · {formatTime(latest.keptAt)}</span>
              {/if}
            </span>
            {#if latest}<p class="muted clip" title={latest.headline}>{latest.headline}</p>{/if}
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  .item {
    padding-block: 8px;
    white-space: nowrap;
  }

  strong {
    font-weight: 600;
  }
</style>
