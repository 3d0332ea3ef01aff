<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import FileText from '@lucide/svelte/icons/file-text';
  import type { ResourceSummary } from '../../shared/model/analysis.ts';
  import { formatPath } from '../../shared/model/path.ts';
  import { formatPlace } from '../../shared/model/place.ts';
  import { count } from '../../shared/model/words.ts';
  import { children, type Value } from '../../shared/model/value.ts';
  import { sourceOfCell, type Cell, type Row } from '../../shared/values/rows.ts';
  import { ask } from '../session/engine.ts';
  import { session } from '../session/session.svelte.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import ValueText from './ValueText.svelte';

  /** A longer text is spelled out once in its row, which leaves room for the stages where it changes. */
  const SHORT = 28;

  interface Props {
    cell: Cell;
    row: Row;
    resource?: ResourceSummary;
    /** Its text is taken apart in the rows below. */
    brief: boolean;
  }

  let { cell, row, resource, brief }: Props = $props();
  const explorer = useExplorer();
  let revealed = $state.raw<Value>();
  let raw = $state(false);
  let pointed = $state(false);

  const { stage, path, value } = $derived(cell);
  const place = $derived(sourceOfCell(cell));
  const inner = $derived(children(value).length);
  const ditto = $derived(cell.repeated && !raw && value.kind === 'string' && value.value.length > SHORT);
  const canReveal = $derived(
    explorer.opened.live && !ditto && value.sensitive && value.kind === 'string' && !cell.embedded && resource,
  );

  function reveal() {
    if (revealed || !resource || stage === 'configured' || stage === 'reread') return (revealed = undefined);
    const { address, deposed } = resource;
    session.attempt(async () => (revealed = await ask('reveal', { address, deposed, stage, path: [...path] })));
  }
</script>

<td
  onpointerenter={() => (pointed = true)}
  onpointerleave={() => (pointed = false)}
  class={{ same: !cell.was && row.cells[0] !== cell, unplanned: row.unplanned && stage !== 'planned' }}
>
  <div class="cell">
    <div class="grow">
      {#if revealed}
        <ValueText value={revealed} />
      {:else if cell.absent}
        <span class="muted" title="Not there at this stage">–</span>
      {:else if inner > 0}
        <span class="muted">{count(inner, value.kind === 'object' ? 'key' : 'item')}</span>
      {:else if ditto}
        <button class="ditto" title="Show the value" onclick={() => (raw = true)}>the same</button>
      {:else if brief && !raw && value.kind === 'string' && value.value}
        <button class="link size" title="Show the whole text" onclick={() => (raw = true)}>
          {const lines = $derived(value.value.trimEnd().split('\n').length)}
          {lines > 1 ? count(lines, 'line') : count(value.value.length, 'character')}
        </button>
      {:else}
        <ValueText {value} against={cell.was} />
      {/if}
      {#if resource && value.kind === 'unknown' && stage === 'planned'}
        <button
          class="link"
          aria-label="Why is {formatPath(row.path)} unknown?"
          onclick={() => explorer.inquire({ ask: 'unknown', resource: resource.address, path })}
        >
          Why?
        </button>
      {/if}
    </div>
    {#if canReveal}
      {const label = $derived(`${revealed ? 'Hide' : 'Reveal'} ${formatPath(row.path)}`)}
      <button class="icon-button" aria-label={label} title={label} onclick={reveal}>
        {#if revealed}<EyeOff />{:else}<Eye />{/if}
      </button>
    {/if}
    {#if pointed && place && !cell.absent}
      {const label = $derived(`Read from ${formatPlace(place)}`)}
      <!-- The column's heading leads to the same place, so the keyboard need not stop at every cell. -->
      <button
        class="icon-button on-hover"
        tabindex="-1"
        aria-label={label}
        title={label}
        onclick={() => explorer.showPlace(place)}
      >
        <FileText />
      </button>
    {/if}
  </div>
</td>

<style>
  td {
    min-width: 104px;
    padding: 0 0 0 24px;
    font-size: 12px;
    vertical-align: top;
  }

  td:last-child {
    padding-right: 8px;
  }

  .cell {
    position: relative;
    display: flex;
  }

  .grow {
    padding-block: 3px;
  }

  .same {
    color: var(--muted);
  }

  .unplanned {
    --marked: light-dark(#ff935245, #ff93523a);
  }

  .size {
    white-space: nowrap;
  }

  .ditto {
    font-style: italic;
  }

  /* In the gap before the cell, where it covers no text. */
  .on-hover {
    position: absolute;
    right: 100%;
  }
</style>
