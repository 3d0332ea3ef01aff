<script lang="ts">
  import type { ResourceSummary } from '../../shared/model/analysis.ts';
  import { formatPath } from '../../shared/model/path.ts';
  import { count } from '../../shared/model/words.ts';
  import type { Row } from '../../shared/values/rows.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import { COLUMN_WORDS } from './columns.ts';
  import { marksOf } from './marks.ts';
  import { Tree } from './tree.svelte.ts';
  import PlaceLink from '../source/PlaceLink.svelte';
  import ValueRow from './ValueRow.svelte';

  const STEP = 300;

  /** With a resource, its attributes can be selected, revealed and asked about. */
  let { rows, resource, label = 'Attribute' }: { rows: Row[]; resource?: ResourceSummary; label?: string } = $props();
  const explorer = useExplorer();
  let most = $state(STEP);

  const marks = $derived(resource && marksOf(resource, explorer.overview.findings, explorer.notes));
  const selected = $derived(resource && explorer.view.selected?.path);
  const tree = new Tree(() => ({
    rows,
    pinned: [...[...(marks?.values() ?? [])].flat().map(({ path }) => path), ...(selected?.length ? [selected] : [])],
  }));
  const { lines, hidden } = $derived(tree.shown);
</script>

<table>
  <thead>
    <tr>
      <th scope="col" class="caption">{label}</th>
      {#each rows[0]?.cells ?? [] as { stage, place, rest } (stage)}
        <th scope="col">
          <div class="inline wrap">
            <span class="caption">{COLUMN_WORDS[stage]}</span>
            {#if place}<PlaceLink {place} />{/if}
            {#if rest && stage === 'prior' && rest.place.file !== place?.file}<PlaceLink place={rest.place} />{/if}
          </div>
        </th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each lines.slice(0, most) as line (line.id)}
      <ValueRow {line} {resource} marks={marks?.get(formatPath(line.row.path))} ontoggle={() => tree.toggle(line)} />
    {/each}
  </tbody>
</table>
{#if lines.length > most}
  <button class="link" onclick={() => (most += STEP)}>Show more of {count(lines.length, 'row')}</button>
{/if}
{#if hidden > 0 || tree.unchanged}
  <button class="link" onclick={() => (tree.unchanged = !tree.unchanged)}>
    {tree.unchanged ? 'Hide unchanged' : `Show ${hidden} unchanged`}
  </button>
{/if}

<style>
  th {
    padding: 4px 0 4px 24px;
    background: var(--surface);
    box-shadow: 0 1px var(--border);
    vertical-align: baseline;
  }

  :global(.scroll) > table th {
    position: sticky;
    top: 0;
    z-index: 1;
  }

  th:first-child {
    width: 22%;
    min-width: 190px;
  }

  .caption {
    white-space: nowrap;
  }

  .wrap {
    row-gap: 0;
  }

  button {
    padding: 6px 0 6px 24px;
    font-size: 12px;
  }
</style>
