<script lang="ts">
  import type { Facet, Facets } from '../../shared/api/answers.ts';
  import type { ResourceFilter } from '../../shared/api/arguments.ts';
  import SearchField from '../widgets/SearchField.svelte';
  import { formatNumber } from '../widgets/words.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Conditions from './Conditions.svelte';
  import { ACTION_LOOKS, FLAG_WORDS } from './looks.ts';

  let { facets }: { facets: Facets } = $props();
  const explorer = useExplorer();
  const filter = $derived(explorer.resourceFilter);

  const change = (part: ResourceFilter) => (explorer.resourceFilter = { ...filter, ...part });
  const toggled = <T,>(list: T[] = [], name: T) =>
    list.includes(name) ? list.filter((other) => other !== name) : [...list, name];
</script>

{#snippet chip(word: string, count: number, tone: string, pressed: boolean, onclick: () => void)}
  <button class="chip" aria-pressed={pressed} {onclick}>
    <strong style:color="var(--{tone})">{formatNumber(count)}</strong>
    {word}
  </button>
{/snippet}

{#snippet menu(key: 'modules' | 'types' | 'providers', label: string, options: Facet[])}
  <select
    aria-label={label}
    bind:value={() => filter[key]?.[0] ?? null, (name) => change({ [key]: name === null ? [] : [name] })}
  >
    <option value={null}>{label}</option>
    {#each options as { name, count } (name)}
      <option value={name}>{name || '(root)'} ({formatNumber(count)})</option>
    {/each}
  </select>
{/snippet}

<div class="stack toolbar">
  <div class="inline">
    <SearchField
      label="Filter by address, attribute or value"
      value={filter.text}
      onchange={(text) => change({ text })}
    />
  </div>
  <div class="menus">
    {@render menu('modules', 'Module', facets.modules)}
    {@render menu('types', 'Type', facets.types)}
    {@render menu('providers', 'Provider', facets.providers)}
  </div>
  <Conditions />
  <div class="inline wrap chips">
    {#each facets.actions as { name, count } (name)}
      {const { word, tone } = $derived(ACTION_LOOKS[name])}
      {@render chip(word, count, tone, !!filter.actions?.includes(name), () =>
        change({ actions: toggled(filter.actions, name) }),
      )}
    {/each}
    {#each facets.flags as { name, count } (name)}
      {@render chip(FLAG_WORDS[name], count, 'text', !!filter.flags?.includes(name), () =>
        change({ flags: toggled(filter.flags, name) }),
      )}
    {/each}
  </div>
</div>

<style>
  .toolbar {
    padding-block: 10px;
  }

  .menus {
    display: grid;
    grid-template-columns: 1fr 0.85fr 1.1fr;
    gap: 4px;
    font-size: 12px;
  }

  select {
    width: 100%;
    padding-inline: 4px 0;
    text-overflow: ellipsis;
  }

  .chips {
    gap: 4px;
  }

  .chips:not(:has(*)) {
    display: none;
  }

  .chip {
    padding: 2px 8px;
    border: 1px solid var(--border);
    border-radius: 12px;
    font-size: 12px;
  }

  [aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--selected);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
</style>
