<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { ResourceSummary } from '../../shared/model/analysis.ts';
  import { samePath } from '../../shared/model/path.ts';
  import { isBulky } from '../../shared/values/rows-text.ts';
  import { bringIntoView } from '../widgets/bring-into-view.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import type { Mark } from './marks.ts';
  import type { Line } from './tree.svelte.ts';
  import Badge from '../widgets/Badge.svelte';
  import Name from '../widgets/Name.svelte';
  import Change from './Change.svelte';
  import ValueCell from './ValueCell.svelte';

  const REMARKS = { json: 'JSON', reordered: 'reordered', respelled: 'same JSON, other text' };

  interface Props {
    line: Line;
    resource?: ResourceSummary;
    marks?: Mark[];
    ontoggle: () => void;
  }

  let { line, resource, marks = [], ontoggle }: Props = $props();
  const explorer = useExplorer();
  const { row, depth, open } = $derived(line);
  const embedded = $derived(row.cells.some((cell) => cell.embedded));
  const selected = $derived(!!resource && !embedded && samePath(explorer.view.selected?.path ?? [], row.path));

  /** The changes that a column is too narrow for. */
  const wide = $derived(
    row.cells.flatMap((to, i) => {
      const last = row.cells.slice(0, i).findLastIndex(({ value }) => value === to.was);
      // A re-plan that only repeats the plan is of less interest than the plan.
      const from = row.cells[row.cells[last]?.stage === 'replanned' && row.cells[last].repeated ? last - 1 : last];
      return from && row.children.length === 0 && isBulky(from.value) && isBulky(to.value) ? [{ from, to }] : [];
    }),
  );

  function select({ address, deposed }: ResourceSummary) {
    explorer.adjust({ selected: { resource: address, deposed, path: selected ? [] : row.path } });
  }
</script>

<tr class={{ selected }} {@attach selected && bringIntoView}>
  <th scope="row">
    <div class="label" style:margin-left="{depth * 14}px">
      {#if row.children.length > 0}
        <button class="icon-button" aria-label="Inside {row.label}" aria-expanded={open} onclick={ontoggle}>
          {#if open}<ChevronDown />{:else}<ChevronRight />{/if}
        </button>
      {/if}
      <div class={['inline wrap name', { muted: !row.changed }]}>
        {#if resource && !embedded}
          <button aria-pressed={selected} onclick={() => select(resource)}><Name text={row.label} /></button>
        {:else}
          <Name text={row.label} />
        {/if}
        {#if row.remark}<Badge text={REMARKS[row.remark]} />{/if}
        {#each embedded ? [] : marks as { text, tone } (text)}<Badge {text} {tone} />{/each}
        {#if resource && row.unplanned && !marks.some(({ tone }) => tone === 'fault')}<Badge
            text="not as planned"
          />{/if}
      </div>
    </div>
  </th>
  {#each row.cells as cell (cell.stage)}<ValueCell
      {cell}
      {row}
      {resource}
      brief={wide.length + row.children.length > 0}
    />{/each}
</tr>
{#each wide as change (change.to.stage)}
  <tr class="diff">
    <td colspan={row.cells.length + 1} style:padding-left="{38 + depth * 14}px"><Change {...change} /></td>
  </tr>
{/each}

<style>
  tr {
    border-top: 1px solid color-mix(in srgb, var(--border) 55%, transparent);
    scroll-margin-top: 48px;
  }

  .selected {
    background: var(--selected);
  }

  th {
    padding: 0;
    vertical-align: top;
  }

  .selected th {
    box-shadow: inset 2px 0 var(--accent);
  }

  .label {
    display: grid;
    grid-template-columns: 24px minmax(0, 1fr);
  }

  .name {
    grid-column: 2;
    gap: 0 6px;
    min-height: 24px;
  }

  .name > button {
    min-width: 24px;
    min-height: 24px;
  }

  .diff {
    border: 0;
  }

  .diff td {
    padding: 0 14px 6px;
  }
</style>
