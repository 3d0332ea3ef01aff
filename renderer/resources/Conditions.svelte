<!-- @component The conditions on attributes' values, and the form that adds one. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { isAttribute, TESTS, type Condition } from '../../shared/browse/choices.ts';
  import { ask } from '../session/engine.ts';
  import { query } from '../widgets/query.svelte.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  const MOST_SUGGESTED = 100;

  const explorer = useExplorer();
  const id = $props.id();
  const conditions = $derived(explorer.resourceFilter.conditions ?? []);
  const put = (conditions: Condition[]) => (explorer.resourceFilter = { ...explorer.resourceFilter, conditions });

  let draft = $state<Condition>();
  const needsValue = ({ test }: Condition) => !test.endsWith(' set');
  const suggested = query(() => draft && ask('attributes', { filter: explorer.resourceFilter, text: draft.attribute }));
  const spelled = (one: Condition) => `${one.attribute} ${one.test}${needsValue(one) ? ` ${one.value || '""'}` : ''}`;

  function add(event: SubmitEvent) {
    event.preventDefault();
    if (!draft) return;
    const attribute = draft.attribute.trim();
    put([...conditions, { ...draft, attribute }]);
    // What a row is chosen by is worth seeing.
    const { columns } = explorer.arrangement;
    if (!columns.includes(attribute))
      explorer.arrangement = { ...explorer.arrangement, columns: [...columns, attribute] };
    draft = undefined;
  }
</script>

{#each conditions as condition, i (i)}
  <div class="inline well">
    <code class="grow clip" title={spelled(condition)}>{spelled(condition)}</code>
    <button
      class="icon-button"
      aria-label="Remove {spelled(condition)}"
      onclick={() => put(conditions.toSpliced(i, 1))}
    >
      <X />
    </button>
  </div>
{/each}
{#if draft}
  <form aria-label="New condition" onsubmit={add}>
    <input
      class="attribute"
      list={id}
      aria-label="Attribute"
      placeholder="An attribute, such as tags.Team"
      maxlength="1000"
      spellcheck="false"
      bind:value={draft.attribute}
      {@attach (field) => field.focus()}
    />
    <datalist {id}>
      {#each suggested.value?.slice(0, MOST_SUGGESTED) ?? [] as { name } (name)}<option value={name}></option>{/each}
    </datalist>
    <select aria-label="Test" bind:value={draft.test}>
      {#each TESTS as test (test)}<option>{test}</option>{/each}
    </select>
    <input
      aria-label="Value"
      placeholder="Value"
      maxlength="1000"
      spellcheck="false"
      disabled={!needsValue(draft)}
      bind:value={draft.value}
    />
    <span class="inline">
      <button class="button small" disabled={!isAttribute(draft.attribute.trim())}>Add</button>
      <button class="link" type="button" onclick={() => (draft = undefined)}>Cancel</button>
    </span>
  </form>
{:else}
  <button class="link add" onclick={() => (draft = { attribute: '', test: 'is', value: '' })}>
    Filter by an attribute's value
  </button>
{/if}

<style>
  form {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 4px;
    font-size: 12px;
  }

  .attribute {
    grid-column: 1 / -1;
  }

  .well {
    padding: 0 0 0 8px;
  }

  .add {
    align-self: start;
    font-size: 12px;
  }
</style>
