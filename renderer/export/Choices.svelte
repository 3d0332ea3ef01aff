<script lang="ts">
  import type { SvelteSet } from 'svelte/reactivity';
  import { SECTIONS } from '../../shared/model/analysis.ts';
  import { SECTION_WORDS } from '../../shared/report/options.ts';
  import { victimOf } from '../findings/victims.ts';
  import Name from '../widgets/Name.svelte';
  import Section from '../widgets/Section.svelte';
  import Segmented from '../widgets/Segmented.svelte';
  import Some from '../widgets/Some.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  const FORMATS = [
    { value: 'md', label: 'Markdown', hint: 'Text that fits a GitHub issue.' },
    { value: 'html', label: 'HTML', hint: 'One file with the graph, the values and the notes. It works offline.' },
    {
      value: 'zip',
      label: 'Bundle',
      hint: 'The report with its analysis, which a maintainer can open in Faultline.',
    },
    { value: 'svg', label: 'SVG', hint: 'The graph alone.' },
  ] as const;

  const READERS = [
    { value: 'public', label: 'The public', hint: 'Names and structure go out. Every value is a stand-in.' },
    { value: 'team', label: 'My team', hint: 'Real values, with only the recognised secrets masked. Do not post it.' },
  ] as const;

  const { draft, overview } = useExplorer();
  const reader = $derived(READERS[draft.realValues ? 1 : 0]);
</script>

{#snippet box(set: SvelteSet<string>, member: string)}
  <input type="checkbox" bind:checked={() => set.has(member), (on) => (on ? set.add(member) : set.delete(member))} />
{/snippet}

<Section title="For">
  <Segmented
    label="For"
    options={READERS}
    value={reader.value}
    onchange={(one) => (draft.realValues = one === 'team')}
  />
  <p class="muted">{reader.hint}</p>
</Section>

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
    {#each SECTIONS as section (section)}
      <li><label>{@render box(draft.sections, section)}{SECTION_WORDS[section]}</label></li>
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
