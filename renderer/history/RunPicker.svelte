<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { formatText } from '../../shared/model/text.ts';
  import { count } from '../../shared/model/words.ts';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import { session } from '../session/session.svelte.ts';
  import { formatTime } from '../widgets/words.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Badge from '../widgets/Badge.svelte';

  const ORIGINS = { files: undefined, paste: 'pasted', bundle: 'bundle', history: 'kept copy' };

  const { overview, opened } = useExplorer();
  const id = $props.id();
  const kept = $derived(session.history.directories.find(({ id }) => id === opened.directory)?.runs ?? []);
  const isErased = $derived(opened.from === 'history' && !kept.some(({ id }) => id === opened.kept));
  const origin = $derived(isErased ? undefined : ORIGINS[opened.from]);
</script>

{#snippet choice(label: string, current: boolean, onclick: () => void, detail?: string)}
  <button class="item" aria-current={current} popovertarget={id} popovertargetaction="hide" {onclick}>
    {label}
    {#if detail}<span class="muted">{detail}</span>{/if}
  </button>
{/snippet}

<button class="inline picker" popovertarget={id} title="Runs of {overview.name}">
  <strong class="clip">{overview.name}</strong>
  <span class="muted clip">{formatText(overview.run.label)}</span>
  {#if origin}<Badge text={origin} />{/if}
  {#if overview.standIns}<Badge text="stand-ins" />{/if}
  <ChevronDown />
</button>

<div {id} popover role="group" aria-label="Runs">
  {#if opened.live}
    <h2 class="caption">Runs in these files</h2>
    {#each overview.runs as run (run.id)}
      {@render choice(formatText(run.label), run.id === overview.run.id, () => session.reload({ run: run.id }))}
    {/each}
    {#if opened.roots.length > 1}
      <h2 class="caption">Root modules</h2>
      {#each opened.roots as { name: root, lacks } (root)}
        {@render choice(root || '.', root === opened.root, () => session.reload({ root }), lacks && `No ${lacks}`)}
      {/each}
    {/if}
  {/if}
  {#if kept.length > 0}
    <h2 class="caption">Kept in the history</h2>
    {#each kept as { id, run, keptAt, findings } (id)}
      {const detail = $derived(`${count(findings, 'finding')} · kept ${formatTime(keptAt)}`)}
      {@render choice(run.label, id === opened.kept, () => session.open(id), detail)}
    {/each}
  {/if}
  <hr />
  {@render choice('Compare or erase runs…', false, () => dialogs.show({ is: 'history' }))}
</div>

<style>
  .picker {
    height: 28px;
    padding-inline: 8px;
    border-radius: var(--radius);
    anchor-name: --picker;

    &:hover {
      background: var(--raised);
    }
  }

  strong {
    flex: none;
    max-width: 14vw;
    font-weight: 600;
  }

  [popover] {
    inset: anchor(--picker bottom, 42px) auto auto anchor(--picker left, 42px);
    min-width: 320px;
    max-width: 560px;
    max-height: 70vh;
    margin: 4px 0;
    padding: 4px 0;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: inherit;
  }

  h2 {
    padding: 8px 14px 2px;
  }

  .item span {
    display: block;
    font-size: 12px;
  }

  hr {
    margin: 4px 0;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
