<script lang="ts">
  import { tallyRisks } from '../../shared/explain/risks.ts';
  import { formatText } from '../../shared/model/text.ts';
  import { count } from '../../shared/model/words.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Empty from '../widgets/Empty.svelte';
  import Some from '../widgets/Some.svelte';
  import Notices from './Notices.svelte';
  import RiskGroup from './RiskGroup.svelte';
  import Situation from './Situation.svelte';
  import Story from './Story.svelte';

  const explorer = useExplorer();
  const { situation, findings, notices, run, missing, files } = explorer.overview;
  const { risks, riskGroups, stories } = explorer;
</script>

<div class="scroll">
  <Situation
    situation={risks.some(({ likely }) => likely) && situation.tone === 'calm'
      ? { ...situation, tone: 'attention' }
      : situation}
  />

  {#if findings.length > 0}
    <h2 class="caption">{count(findings.length, 'finding')}</h2>
    <ul aria-label="Findings">
      <Some items={stories}>{#snippet children(story)}<Story {story} />{/snippet}</Some>
    </ul>
  {/if}

  {#if risks.length > 0}
    <h2 class="caption">{formatText(tallyRisks(riskGroups))}</h2>
    <ul aria-label="Risks">
      <Some items={riskGroups}>{#snippet children(group)}<RiskGroup {group} />{/snippet}</Some>
    </ul>
  {/if}

  {#if findings.length + risks.length + situation.setbacks.length === 0}
    {#if run.outcome === 'unrecorded'}
      <Empty reason="unrecorded" title="Too little evidence to judge">
        <p>These files do not show how an apply ended.</p>
        {#if missing.length > 0}
          <button class="link" onclick={() => explorer.go({ page: 'evidence', place: null })}>
            See what is missing
          </button>
        {/if}
      </Empty>
    {:else if run.outcome === 'not-applied'}
      <Empty reason="fine" title="No risk found">
        <p>Nothing in this plan looks likely to fail halfway.</p>
        {#if !files.some(({ format }) => format === 'configuration')}<p>
            Without the configuration, a risk may be missed.
          </p>{/if}
      </Empty>
    {:else if run.outcome === 'complete'}
      <Empty reason="fine" title="Nothing wrong"><p>Nothing in these files contradicts the plan.</p></Empty>
    {:else}
      <Empty reason="failed" title="No inconsistency"><p>The run failed for another reason.</p></Empty>
    {/if}
  {/if}

  {#if notices.length > 0}<Notices {notices} open={findings.length === 0} />{/if}
</div>

<style>
  .scroll {
    --inset: 14px;
  }

  h2 {
    padding: 12px 14px 4px;
  }
</style>
