<script lang="ts">
  import { rowOf, sidesOf } from '../../shared/values/rows.ts';
  import type { Contrast } from '../../shared/model/finding.ts';
  import Change from '../inspector/Change.svelte';
  import ValueTable from '../inspector/ValueTable.svelte';
  import Name from '../widgets/Name.svelte';
  import Some from '../widgets/Some.svelte';

  /** `named` says which attribute each one is, where the text around does not. */
  let { contrasts, named = contrasts.length > 1 }: { contrasts: Contrast[]; named?: boolean } = $props();
</script>

<ul class="stack">
  <Some items={contrasts} first={4}>
    {#snippet children(contrast)}
      {const path = $derived(contrast.path)}
      {const [from, to] = $derived(sidesOf(contrast))}
      {const row = $derived(rowOf([from, to], path))}
      <li>
        {#if row.children.length > 0}
          <div class="card"><ValueTable rows={path.length > 0 ? [row] : row.children} /></div>
        {:else}
          {#if named}<Name text={row.label} />{/if}
          <Change {from} {to} />
        {/if}
      </li>
    {/snippet}
  </Some>
</ul>

<style>
  ul:not(:has(li)) {
    display: none;
  }
</style>
