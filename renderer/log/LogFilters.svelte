<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { LogFilter } from '../../shared/api/arguments.ts';
  import { LEVELS } from '../../shared/model/log.ts';
  import { ask } from '../session/engine.ts';
  import { query } from '../widgets/query.svelte.ts';
  import SearchField from '../widgets/SearchField.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  let { children }: { children: Snippet } = $props();
  const explorer = useExplorer();
  const filter = $derived(explorer.logFilter);
  const change = (part: LogFilter) => (explorer.logFilter = { ...filter, ...part });

  const id = $props.id();
  let typed = $derived(filter.resource ?? '');
  const suggested = query(() =>
    ask('resources', { filter: { text: typed.replaceAll('"', ' ') }, offset: 0, limit: 50 }),
  );
</script>

<div class="inline toolbar">
  <SearchField label="Filter by text" value={filter.text} onchange={(text) => change({ text })} />
  <input
    class="grow"
    type="search"
    list={id}
    aria-label="Resource"
    placeholder="Any resource"
    maxlength="1000"
    spellcheck="false"
    bind:value={typed}
    onchange={() => change({ resource: typed.trim() || undefined })}
  />
  <datalist {id}>
    {#each suggested.value?.rows ?? [] as { address }, i (i)}<option value={address}></option>{/each}
  </datalist>
  <select aria-label="Level" bind:value={() => filter.level ?? null, (level) => change({ level: level ?? undefined })}>
    <option value={null}>Every level</option>
    {#each LEVELS.slice(1) as level (level)}<option value={level}>{level} and above</option>{/each}
  </select>
  <label class="inline">
    <input type="checkbox" bind:checked={() => filter.http ?? false, (http) => change({ http })} /> Requests only
  </label>
  <span class="total">{@render children()}</span>
</div>

<style>
  label {
    gap: 3px;
  }

  .total {
    min-width: 130px;
    text-align: right;
  }
</style>
