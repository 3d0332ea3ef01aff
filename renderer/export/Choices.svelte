<script lang="ts">
  import type { SvelteSet } from 'svelte/reactivity';
  import { victimOf } from '../findings/victims.ts';
  import Name from '../widgets/Name.svelte';
  import Section from '../widgets/Section.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Some from '../widgets/Some.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import { SECTION_ENTRIES } from './draft.svelte.ts';

  const FORMATS = [
    { value: 'md', label: 'Markdown', hint: 'Ready to paste into a GitHub issue.' },
    { value: 'html', label: 'HTML', hint: 'One file with the graph, the values and the notes. It works offline.' },
    {
      value: 'zip',
      label: 'Bundle',
      hint: 'The report with the masked analysis, which a maintainer can open in Faultline.',
    },
    { value: 'svg', label: 'SVG', hint: 'The graph alone.' },
  ] as const;

  const { draft, overview } = useExplorer();
</script>

{#snippet box(set: SvelteSet<string>, member: string)}
  <input type="checkbox" bind:checked={() => set.has(member), (on) => (on ? set.add(member) : set.delete(member))} />
{/snippet}

<Section title="Format">
  <Segmented label="Format" options={FORMATS} value={draft.format} onchange={(format) => (draft.format = format)} />
  <p class="muted">{FORMATS.find(({ value }) => value === draft.format)?.hint}</p>
</Section>

{#if overview.findings.length > 0}
  <Section title="Findings">
    <ul>
      <Some items={overview.findings} first={12}>
        {#snippet children(finding)}
          <li><label>{@render box(draft.findings, finding.id)}<Name text={victimOf(finding)} /></label></li>
        {/snippet}
      </Some>
    </ul>
  </Section>
{/if}

<Section title="Sections">
  <ul>
    {#each SECTION_ENTRIES as [section, label] (section)}
      <li><label>{@render box(draft.sections, section)}{label}</label></li>
    {/each}
  </ul>
</Section>

<style>
  label {
    display: flex;
    gap: 6px;
    align-items: flex-start;
    min-height: 24px;
  }

  input {
    flex: none;
    margin: 3px 0;
  }

  p {
    font-size: 12px;
  }
</style>
