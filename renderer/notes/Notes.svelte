<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash';
  import type { Note } from '../../shared/model/analysis.ts';
  import { uniqueBy } from '../../shared/model/collections.ts';
  import { formatRef, type Ref } from '../../shared/model/ref.ts';
  import { formatText } from '../../shared/model/text.ts';
  import { victimOf } from '../findings/victims.ts';
  import { ask } from '../session/engine.ts';
  import { session } from '../session/session.svelte.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Columns from '../findings/Columns.svelte';
  import ResourceLink from '../resources/ResourceLink.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Name from '../widgets/Name.svelte';
  import Section from '../widgets/Section.svelte';
  import type { Subject } from './drafts.svelte.ts';
  import NoteForm from './NoteForm.svelte';

  const explorer = useExplorer();
  const drafts = explorer.noteDrafts;
  let chosen = $state<string>();
  const pinned = $derived(drafts.texts.get('') ? drafts.subject : undefined);

  const targets = $derived.by((): Subject[] => {
    const { finding, reason } = explorer;
    const { selected } = explorer.view;
    const onResource = (on: Ref) => ({ label: `On ${formatRef(on)}`, on });
    const offered = [
      ...(selected?.path.length ? [onResource({ resource: selected.resource, path: selected.path })] : []),
      ...(selected ? [onResource({ resource: selected.resource, path: [] })] : []),
      ...(finding ? [{ label: `On the finding at ${victimOf(finding)}`, on: { finding: finding.id } }] : []),
      ...(reason ? [{ label: `On reason ${explorer.reviewing?.numberOf(reason)}`, on: { finding: reason.id } }] : []),
    ];
    return uniqueBy([...offered, ...(pinned ? [pinned] : [])], ({ label }) => label);
  });
  const target = $derived(pinned ?? targets.find(({ label }) => label === chosen) ?? targets[0]);

  function choose(wanted: string) {
    chosen = wanted;
    drafts.subject = targets.find(({ label }) => label === wanted);
  }

  const remove = (id: string) => session.attempt(async () => (explorer.notes = await ask('deleteNote', { id })));
</script>

{#snippet subject(on: Note['on'])}
  {#if 'finding' in on}
    {const finding = $derived(explorer.overview.findings.find(({ id }) => id === on.finding))}
    {const reason = $derived(explorer.reviewing?.reasons.get(on.finding))}
    {#if reason}
      <button class="link" onclick={() => explorer.showReason(reason)}>{formatText(reason.text)}</button>
    {:else if finding}
      <button class="link" onclick={() => explorer.showFinding(finding)}>
        The finding at <Name text={victimOf(finding)} />
      </button>
    {:else}
      <span class="muted">A finding that this run does not have</span>
    {/if}
  {:else}
    <ResourceLink {...on} />
  {/if}
{/snippet}

<div class="scroll">
  <Columns>
    {#snippet left()}
      <Section title="Write a note">
        {#if target}
          <NoteForm on={target.on} oninput={() => (drafts.subject = target)}>
            <select class="grow" aria-label="Subject" bind:value={() => target.label, choose}>
              {#each targets as { label } (label)}<option>{label}</option>{/each}
            </select>
          </NoteForm>
          {#if explorer.opened.from === 'bundle'}
            <p class="muted">A bundle does not know its secrets: one that you type here may not be masked.</p>
          {/if}
        {:else}
          <p class="muted">Select a finding, a resource or an attribute to write about.</p>
        {/if}
      </Section>
    {/snippet}
    {#snippet right()}
      <Section title="Notes">
        <ol class="stack" aria-label="Notes">
          {#each explorer.notes as { id, on, text }, i (id)}
            <li>
              <div class="inline">
                <Badge text="note {i + 1}" tone="accent" />
                <span class="grow">{@render subject(on)}</span>
                <button class="icon-button" aria-label="Edit note {i + 1}" onclick={() => drafts.texts.set(id, text)}>
                  <Pencil />
                </button>
                <button class="icon-button" aria-label="Delete note {i + 1}" onclick={() => remove(id)}>
                  <Trash />
                </button>
              </div>
              {#if drafts.texts.has(id)}
                <NoteForm {id} {on}>
                  <button class="button" type="button" onclick={() => drafts.texts.delete(id)}>Cancel</button>
                </NoteForm>
              {:else}
                <p class="text">{text}</p>
              {/if}
            </li>
          {:else}
            <li class="muted">None yet. Notes are numbered on the graph and go into every report.</li>
          {/each}
        </ol>
      </Section>
    {/snippet}
  </Columns>
</div>

<style>
  .text {
    white-space: pre-wrap;
  }

  select {
    width: 0;
    text-overflow: ellipsis;
  }
</style>
