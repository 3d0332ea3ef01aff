<!-- @component A plan by its causes: the counts, the dangers, then the reasons. -->
<script lang="ts">
  import {
    dangerGroupsOf,
    dangerLine,
    movedBlocks,
    tallyText,
    wordFor,
    type DangerGroup,
  } from '../../shared/explain/review.ts';
  import { tallyRisks } from '../../shared/explain/risks.ts';
  import { formatText } from '../../shared/model/text.ts';
  import { count } from '../../shared/model/words.ts';
  import { ask } from '../session/engine.ts';
  import { session } from '../session/session.svelte.ts';
  import Badge from '../widgets/Badge.svelte';
  import CopyButton from '../widgets/CopyButton.svelte';
  import Name from '../widgets/Name.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import Some from '../widgets/Some.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import { viewOfReason } from '../workspace/view.ts';
  import Approval from './Approval.svelte';
  import type { Reviewing } from './reviewing.svelte.ts';

  let { reviewing }: { reviewing: Reviewing } = $props();
  const explorer = useExplorer();
  const { review } = $derived(reviewing);
  const danger = $derived(dangerLine(review));

  function showDanger({ first: { resource, deposed }, reasons: [behind] }: DangerGroup) {
    const selected = { resource, deposed, path: [] };
    explorer.go({ ...(behind && viewOfReason(behind.reason)), selected, panel: 'values' });
  }
</script>

<div class="scroll">
  <section class="stack summary" aria-label="Summary">
    <h2>{formatText(review.headline)}</h2>
    <p class="muted">{formatText(tallyText(review.counts))}</p>
    <div class="inline wrap">
      <CopyButton spelled label="Copy comment" text={() => ask('comment', undefined)} />
      {#if review.moves.length > 0}
        <CopyButton spelled label="Copy {count(review.moves.length, 'moved block')}" text={movedBlocks(review.moves)} />
      {/if}
    </div>
    <Approval {reviewing} />
    {#each review.caveats as caveat, i (i)}<div class="muted small"><Sentence text={caveat} /></div>{/each}
  </section>

  {#if danger}
    <h2 class="caption">{formatText(danger).slice(0, -1)}</h2>
    <ul aria-label="Dangers">
      <Some
        items={dangerGroupsOf(review)}
        first={Math.max(3, review.dangers.filter(({ losesData }) => losesData).length)}
      >
        {#snippet children(group)}
          <li>
            <button
              class="item"
              aria-current={explorer.view.selected?.resource === group.first.resource}
              onclick={() => showDanger(group)}
            >
              <Name text={formatText(group.subject)} />
              <span class="muted small">
                {#if group.first.losesData}<Badge text="loses data" tone="delete" />{/if}
                {formatText(group.fate)} · reason&nbsp;{group.reasons.map(({ number }) => number).join(', ')}
              </span>
            </button>
          </li>
        {/snippet}
      </Some>
    </ul>
  {/if}

  {#if explorer.risks[0]}
    {const [first] = $derived(explorer.risks)}
    <h2 class="caption">May fail during the apply</h2>
    <button class="item link" onclick={() => first && explorer.showRisk(first)}>
      {formatText(tallyRisks(explorer.riskGroups))}
    </button>
  {/if}

  {#if review.reasons.length > 0}
    <h2 class="caption">{count(review.reasons.length, 'reason')}, {reviewing.marks.ticked.length} ticked off</h2>
    <ol aria-label="Reasons">
      <Some items={review.reasons}>
        {#snippet children(reason, index)}
          <li class={['reason', { ticked: reviewing.isTicked(reason) }]}>
            <input
              type="checkbox"
              aria-label="Tick off reason {index + 1}"
              checked={reviewing.isTicked(reason)}
              onchange={() => session.attempt(() => reviewing.toggle(reason))}
            />
            <button class="item" aria-current={explorer.reason === reason} onclick={() => explorer.showReason(reason)}>
              <strong>{index + 1}. {wordFor(reason)}</strong>
              {#if reviewing.isNew(reason)}<Badge text="new since approval" tone="update" />{/if}
              <Sentence text={reason.text} />
              <span class="muted small">{formatText(tallyText(reviewing.effects(reason)))}</span>
            </button>
          </li>
        {/snippet}
      </Some>
    </ol>
  {/if}
</div>

<style>
  .scroll {
    --inset: 14px;
  }

  .summary {
    padding: 12px 14px;
    border-bottom: 1px solid var(--border);
  }

  .summary h2 {
    font-size: 14px;
  }

  .caption {
    padding: 12px 14px 4px;
  }

  .small {
    display: block;
    font-size: 12px;
  }

  .reason {
    position: relative;
  }

  .reason input {
    position: absolute;
    top: 8px;
    left: 14px;
    margin: 0;
  }

  .reason .item {
    padding-left: 36px;
  }

  .ticked {
    color: var(--muted);
  }

  strong {
    font-weight: 600;
  }
</style>
