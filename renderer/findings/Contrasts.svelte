<script lang="ts">
  import { diffLines } from '../../shared/diff/rows-text.ts';
  import { rowOf } from '../../shared/diff/rows.ts';
  import type { Contrast } from '../../shared/model/finding.ts';
  import { COLUMN_WORDS } from '../inspector/columns.ts';
  import LineDiff from '../inspector/LineDiff.svelte';
  import ValueTable from '../inspector/ValueTable.svelte';
  import ValueText from '../inspector/ValueText.svelte';
  import Name from '../widgets/Name.svelte';
  import Some from '../widgets/Some.svelte';

  /** `named` says which attribute each one is, where the text around does not. */
  let { contrasts, named = contrasts.length > 1 }: { contrasts: Contrast[]; named?: boolean } = $props();
</script>

<ul class="stack">
  <Some items={contrasts} first={4}>
    {#snippet children({ path, from, to })}
      {const row = $derived(rowOf([from, to], path))}
      {const lines = $derived(row.children.length === 0 && diffLines(from.value, to.value))}
      <li>
        {#if row.children.length > 0}
          <div class="card"><ValueTable rows={path.length > 0 ? [row] : row.children} /></div>
        {:else}
          {#if named}<Name text={row.label} />{/if}
          {#if lines}
            <LineDiff {lines} from={from.stage} to={to.stage} />
          {:else}
            <dl>
              <dt class="muted">{COLUMN_WORDS[from.stage]}</dt>
              <dd><ValueText value={from.value} against={to.value} /></dd>
              <dt class="muted">{COLUMN_WORDS[to.stage]}</dt>
              <dd><ValueText value={to.value} against={from.value} /></dd>
            </dl>
          {/if}
        {/if}
      </li>
    {/snippet}
  </Some>
</ul>

<style>
  ul:not(:has(li)) {
    display: none;
  }

  dl {
    display: grid;
    grid-template-columns: 76px minmax(0, 1fr);
    gap: 1px 6px;
    font-size: 12px;
  }
</style>
