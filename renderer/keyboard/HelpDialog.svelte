<script lang="ts">
  import { dialogs } from '../session/dialogs.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';
  import Section from '../widgets/Section.svelte';
  import { commandGroups } from './commands.ts';
  import Keys from './Keys.svelte';

  const ON_CANVAS = [
    { label: 'Follow an edge', keys: '← →' },
    { label: 'Take another of the edges', keys: 'Shift ↑ ↓' },
    { label: 'Next attribute or card', keys: '↑ ↓' },
    { label: 'Open an edge’s expressions', keys: 'Enter' },
    { label: 'Open or close a group', keys: 'Space' },
    { label: 'Close the group around a closed one', keys: 'Shift Space' },
  ];
</script>

<Dialog title="Keyboard shortcuts" width={860} onclose={dialogs.close}>
  <div class="groups">
    {#each Object.entries(commandGroups()) as [title, commands] (title)}
      <Section {title}>
        {#each title === 'Graph' ? [...ON_CANVAS, ...commands] : commands as { label, keys } (label)}
          {#if keys}<p class="inline"><span class="grow">{label}</span><Keys {keys} /></p>{/if}
        {/each}
      </Section>
    {/each}
  </div>
</Dialog>

<style>
  .groups {
    display: grid;
    grid-template-columns: 1.1fr 0.8fr 1.1fr;
    gap: 32px;
    padding: 14px;
    overflow: auto;
  }
</style>
