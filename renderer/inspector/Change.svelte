<!-- @component One value at two stages, across the whole width: by line if it has several, else one above the other. -->
<script lang="ts">
  import { diffLines } from '../../shared/values/rows-text.ts';
  import type { Column } from '../../shared/values/rows.ts';
  import { COLUMN_WORDS } from './columns.ts';
  import LineDiff from './LineDiff.svelte';
  import ValueText from './ValueText.svelte';

  let { from, to }: { from: Column; to: Column } = $props();
  const lines = $derived(diffLines(from.value, to.value));
</script>

{#if lines?.length}
  <LineDiff {lines} from={from.stage} to={to.stage} />
{:else}
  <dl>
    <dt class="muted">{COLUMN_WORDS[from.stage]}</dt>
    <dd><ValueText value={from.value} against={to.value} /></dd>
    <dt class="muted">{COLUMN_WORDS[to.stage]}</dt>
    <dd><ValueText value={to.value} against={from.value} /></dd>
  </dl>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: 76px minmax(0, 1fr);
    gap: 1px 6px;
    font-size: 12px;
  }
</style>
