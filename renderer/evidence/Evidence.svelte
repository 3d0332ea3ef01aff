<script lang="ts">
  import { count } from '../../shared/model/words.ts';
  import { formatProvider, formatTool } from '../../shared/model/tool.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';
  import FileEntry from './FileEntry.svelte';
  import GapCommands from './GapCommands.svelte';

  const { files, missing, tool, providers } = useExplorer().overview;
  const rank = (file: (typeof files)[number]) =>
    file.problems.length > 0 ? 0 : file.runs.length > 0 ? 1 : file.format === 'other' ? 3 : 2;
  const sorted = files.toSorted((a, b) => rank(a) - rank(b));
</script>

<div class="scroll">
  <div class="sheet">
    <Section title={count(files.length, 'file')}>
      <ul class="card" aria-label="Files">
        <Some items={sorted} first={100}>{#snippet children(file)}<FileEntry {file} />{/snippet}</Some>
      </ul>
    </Section>

    <div class="stack side">
      <Section title="What is missing">
        <ul class="card" aria-label="Missing evidence">
          {#each missing as gap, i (i)}
            <li class="stack"><GapCommands {gap} /></li>
          {:else}
            <li class="muted">Nothing. These files hold all that Faultline can use.</li>
          {/each}
        </ul>
      </Section>
      <Section title="Versions">
        <ul class="card">
          <li>
            {formatTool(tool)}{#if !tool.version}<span class="muted">, version not in these files</span>{/if}
          </li>
          {#each providers as provider, i (i)}<li>{formatProvider(provider)}</li>{/each}
        </ul>
      </Section>
    </div>
  </div>
</div>

<style>
  .scroll {
    --inset: 14px;

    background: var(--bg);
  }

  .sheet {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
    gap: 24px;
    align-items: start;
    max-width: 1240px;
    margin: auto;
    padding: 20px 24px;
  }

  .side {
    gap: 20px;
  }

  li {
    padding: 8px 14px;
  }
</style>
