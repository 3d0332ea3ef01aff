<!-- @component The risks of one block and attribute. Its instances show while one of them is being explained. -->
<script lang="ts">
  import { reachOfRisk, type RiskGroup } from '../../shared/explain/risks.ts';
  import { formatRef } from '../../shared/model/ref.ts';
  import { formatText } from '../../shared/model/text.ts';
  import Badge from '../widgets/Badge.svelte';
  import Name from '../widgets/Name.svelte';
  import Some from '../widgets/Some.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  let { group }: { group: RiskGroup } = $props();
  const explorer = useExplorer();
  const isCurrent = $derived(group.risks.some((risk) => risk === explorer.risk));
  const hasMany = $derived(group.risks.length > 1);
</script>

<li>
  <button
    class="item"
    aria-current={isCurrent && !hasMany}
    aria-expanded={hasMany ? isCurrent : undefined}
    onclick={() => explorer.showRisk(group.risks[0])}
  >
    <Name text={formatRef(group.origin)} />
    <span class="muted remark">
      {formatText(reachOfRisk(group))}
      {#if group.likely}<Badge text="likely" tone="update" />{/if}
    </span>
  </button>
  {#if isCurrent && hasMany}
    <ul aria-label="Instances">
      <Some items={group.risks} first={5}>
        {#snippet children(risk)}
          <li>
            <button class="item" aria-current={explorer.risk === risk} onclick={() => explorer.showRisk(risk)}>
              <Name text={risk.origin.resource} />
            </button>
          </li>
        {/snippet}
      </Some>
    </ul>
  {/if}
</li>

<style>
  .remark {
    display: block;
    font-size: 12px;
  }

  ul {
    --inset: 28px;

    font-size: 12px;

    .item {
      padding-left: var(--inset);
    }
  }
</style>
