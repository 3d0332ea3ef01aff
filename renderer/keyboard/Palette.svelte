<script lang="ts">
  import fuzzysort from 'fuzzysort';
  import type { Hit } from '../../shared/api/answers.ts';
  import { formatRef } from '../../shared/model/ref.ts';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import { ask } from '../session/engine.ts';
  import { session } from '../session/session.svelte.ts';
  import { bringIntoView } from '../widgets/bring-into-view.ts';
  import { query } from '../widgets/query.svelte.ts';
  import { allCommands, type Command } from './commands.ts';
  import Dialog from '../widgets/Dialog.svelte';
  import Empty from '../widgets/Empty.svelte';
  import Name from '../widgets/Name.svelte';
  import Keys from './Keys.svelte';

  const MOST_HITS = 50;

  const id = $props.id();
  const explorer = session.showing;
  const commands = allCommands().filter(({ run, menu }) => run && menu !== 'palette' && menu !== 'search');
  let typed = $state('');
  let active = $state(0);

  const text = $derived(typed.trim());
  const found = query(() => (explorer && text ? ask('search', { text, limit: MOST_HITS }) : undefined));
  const entries: (Command | Hit)[] = $derived(
    text
      ? [
          ...fuzzysort.go(text, commands, { key: 'label', limit: 4 }).map(({ obj }) => obj),
          ...(found.value?.hits ?? []),
        ]
      : commands,
  );

  function choose(entry?: Command | Hit) {
    if (!entry) return;
    dialogs.close();
    if ('address' in entry) {
      explorer?.visitResource({ resource: entry.address, path: entry.path, deposed: entry.deposed });
    } else if (entry.run) entry.run();
  }

  function press(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: entries.length - 1 }[event.key];
    if (step !== undefined) active = (active + step) % entries.length || 0;
    else if (event.key === 'Enter') choose(entries[active]);
    else return;
    event.preventDefault();
  }
</script>

<Dialog title="Search and commands" width={680} onclose={dialogs.close}>
  <input
    data-first
    role="combobox"
    aria-label="Search or command"
    aria-expanded={entries.length > 0}
    aria-controls={id}
    aria-activedescendant={entries[active] && `${id}-${active}`}
    placeholder={explorer ? 'An address, an attribute, a value or a command' : 'A command'}
    maxlength="1000"
    spellcheck="false"
    bind:value={typed}
    oninput={() => (active = 0)}
    onkeydown={press}
  />
  <ul {id} class="scroll" role="listbox" aria-label="Results" hidden={entries.length === 0}>
    {#each entries as entry, i (i)}
      <!-- The field has the focus and takes the keys. -->
      <!-- svelte-ignore a11y_click_events_have_key_events -->
      <li
        id="{id}-{i}"
        class="item"
        role="option"
        aria-selected={i === active}
        onclick={() => choose(entry)}
        {@attach i === active && bringIntoView}
      >
        {#if 'address' in entry}
          <Name text={formatRef({ resource: entry.address, path: entry.path })} />
          {#if entry.path.length > 0}<div class="mono muted clip">{entry.snippet}</div>{/if}
        {:else}
          <span class="inline">
            <span class="grow">{entry.label}</span>{#if entry.keys}<Keys keys={entry.keys} />{/if}
          </span>
        {/if}
      </li>
    {/each}
  </ul>
  {#if found.error}
    <Empty reason="failed" title="The search failed"><p role="alert">{found.error}</p></Empty>
  {:else if entries.length === 0 && !found.pending}
    <Empty reason="filtered" title="Nothing matches"><p>Masked values are never searched.</p></Empty>
  {:else if found.value?.more}
    <p class="muted more">These are the first {MOST_HITS} matches. Add a word to narrow them.</p>
  {/if}
</Dialog>

<style>
  input {
    flex: none;
    height: 34px;
    margin: 10px 14px 6px;
  }

  ul {
    flex: auto;
    max-height: 440px;
    margin-bottom: 6px;
  }

  li {
    cursor: pointer;
  }

  .more {
    padding: 6px 14px;
    border-top: 1px solid var(--border);
    font-size: 12px;
  }
</style>
