<!-- @component Chooses the table's columns among the attributes that the matching resources have. -->
<script lang="ts">
  import { ask } from '../session/engine.ts';
  import Loaded from '../widgets/Loaded.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import SearchField from '../widgets/SearchField.svelte';
  import Some from '../widgets/Some.svelte';
  import { formatNumber } from '../widgets/words.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import { toggleColumn } from './columns.ts';

  const explorer = useExplorer();
  let text = $state('');
  const attributes = query(() => ask('attributes', { filter: explorer.resourceFilter, text }));
</script>

<div class="inline head">
  <h2 class="caption">Columns</h2>
  <SearchField label="Find an attribute" value={text} onchange={(typed) => (text = typed)} />
</div>
<ul class="scroll" aria-label="Columns">
  <Loaded query={attributes}>
    {#snippet children(items)}
      <Some {items}>
        {#snippet children({ name, count })}
          <li>
            <label class="item inline" title={name}>
              <input
                type="checkbox"
                checked={explorer.arrangement.columns.includes(name)}
                onchange={() => (explorer.arrangement = toggleColumn(explorer.arrangement, name))}
              />
              <code class="grow clip">{name}</code>
              <span class="muted">{formatNumber(count)}</span>
            </label>
          </li>
        {/snippet}
      </Some>
    {/snippet}
  </Loaded>
</ul>

<style>
  .head {
    flex: none;
    padding: 8px 14px 4px;
  }

  ul {
    --inset: 14px;
  }

  label {
    padding-block: 2px;
    font-size: 12px;
  }
</style>
