<script lang="ts">
  import { untrack } from 'svelte';
  import type { StateSummary } from '../../shared/api/answers.ts';
  import { formatPath } from '../../shared/model/path.ts';
  import { count } from '../../shared/model/words.ts';
  import ValueText from '../inspector/ValueText.svelte';
  import { ask } from '../session/engine.ts';
  import Badge from '../widgets/Badge.svelte';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import Name from '../widgets/Name.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import SearchField from '../widgets/SearchField.svelte';
  import Some from '../widgets/Some.svelte';
  import { formatNumber } from '../widgets/words.ts';

  const TONES = { added: 'create', removed: 'delete', changed: 'update' } as const;
  const MOST = 1000;

  let { states }: { states: StateSummary[] } = $props();

  /** The run's own two states, or else its one and another. */
  function firstPair(all: StateSummary[]) {
    const [before, after] = [
      all.findIndex(({ role }) => role === 'before'),
      all.findIndex(({ role }) => role === 'after'),
    ];
    const later = after >= 0 ? after : all.findLastIndex((_, i) => i !== before);
    return { earlier: before >= 0 ? before : all.findIndex((_, i) => i !== later), later };
  }

  const pair = $state(untrack(() => firstPair(states)));
  let text = $state('');
  const changes = query(() => ask('compareStates', { ...pair, text, offset: 0, limit: MOST }));
</script>

{#snippet choice(label: string, side: 'earlier' | 'later')}
  <label class="stack">
    <span class="caption">{label}</span>
    <select data-first bind:value={pair[side]}>
      {#each states as { file, serial, instances }, i (i)}
        <option value={i}>
          {file}{serial === undefined ? '' : ` · serial ${serial}`} · {count(instances, 'instance')}
        </option>
      {/each}
    </select>
  </label>
{/snippet}

<div class="toolbar sides">
  <div class="stack">
    <span class="muted counts" role="status">
      {changes.pending
        ? 'Comparing…'
        : changes.value?.counts.map(({ name, count }) => `${formatNumber(count)} ${name}`).join(', ')}
    </span>
    <div class="inline">
      <SearchField label="Filter by address or change" value={text} onchange={(typed) => (text = typed)} />
    </div>
  </div>
  {@render choice('From', 'earlier')}{@render choice('To', 'later')}
</div>
<Loaded query={changes}>
  {#snippet children({ rows, total, counts })}
    {#if total > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <ul class="scroll" aria-label="Differences" aria-busy={changes.pending} tabindex="0">
        <Some items={rows} first={30}>
          {#snippet children({ name, deposed, change, tainted, attributes })}
            <li class="change">
              <h3 class="inline wrap">
                <Name text={name} /><Badge text={change} tone={TONES[change]} />
                {#if deposed}<Badge text="deposed" />{/if}
                {#if tainted !== undefined}<Badge
                    text={tainted ? 'now tainted' : 'no longer tainted'}
                    tone="replace"
                  />{/if}
              </h3>
              <ul>
                <Some items={attributes} first={12}>
                  {#snippet children({ path, before, after })}
                    <li class="sides">
                      <span class="muted"><Name text={formatPath(path)} /></span>
                      <span><ValueText value={before} against={after} /></span>
                      <span><ValueText value={after} against={before} /></span>
                    </li>
                  {/snippet}
                </Some>
              </ul>
            </li>
          {/snippet}
        </Some>
        {#if total > MOST}<li class="change muted">
            These are the first {formatNumber(MOST)}: filter to see the others.
          </li>{/if}
      </ul>
    {:else if counts.some(({ count }) => count > 0)}
      <Empty reason="filtered" title="The filter hides every difference" />
    {:else}
      <Empty reason="fine" title="Both hold the same instances, values and outputs">
        <p>Null against an empty or zero value does not count.</p>
      </Empty>
    {/if}
  {/snippet}
</Loaded>

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 14px;
  }

  .toolbar {
    padding-block: 8px;
  }

  .counts {
    font-size: 11px;
  }

  .scroll {
    --inset: 14px;
  }

  .change {
    --inset: 0;

    padding: 6px 14px;
    border-bottom: 1px solid var(--border);
  }
</style>
