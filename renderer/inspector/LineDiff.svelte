<script lang="ts">
  import type { DiffLine } from '../../shared/values/rows-text.ts';
  import type { Column } from '../../shared/values/rows.ts';
  import Some from '../widgets/Some.svelte';
  import { COLUMN_WORDS } from './columns.ts';

  const SIGNS = { same: ' ', added: '+', removed: '-', gap: '⋯' };

  let { lines, from, to }: { lines: DiffLine[]; from: Column['stage']; to: Column['stage'] } = $props();
</script>

<div class="well">
  <p class="muted">- {COLUMN_WORDS[from]}, + {COLUMN_WORDS[to]}</p>
  <ul class="mono" aria-label="Changed lines">
    <Some items={lines} first={40}>
      {#snippet children({ is, text })}<li class={is}>{SIGNS[is]} {text}</li>{/snippet}
    </Some>
  </ul>
</div>

<style>
  p {
    font-size: 11px;
  }

  li {
    padding-left: 2ch;
    color: var(--muted);
    text-indent: -2ch;
    white-space: pre-wrap;
  }

  .added {
    color: var(--create);
  }

  .removed {
    color: var(--delete);
  }
</style>
