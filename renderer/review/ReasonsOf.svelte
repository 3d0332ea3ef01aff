<!-- @component Why the plan changes one instance. -->
<script lang="ts">
  import { wordFor } from '../../shared/explain/review.ts';
  import type { ResourceSummary } from '../../shared/model/analysis.ts';
  import { formatText } from '../../shared/model/text.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  let { resource }: { resource: ResourceSummary } = $props();
  const explorer = useExplorer();
  const { reviewing } = explorer;
  const change = $derived(
    reviewing?.review.changes.find(
      ({ address, deposed }) => address === resource.address && deposed === resource.deposed,
    ),
  );
  const reasons = $derived(change?.reasons.flatMap((id) => reviewing?.reasons.get(id) ?? []) ?? []);
</script>

{#if reasons.length > 0}
  <ul class="toolbar" aria-label="Why it changes">
    {#each reasons as reason (reason.id)}
      <li>
        <button class="link" onclick={() => explorer.showReason(reason)}>
          {reviewing?.numberOf(reason)}. {wordFor(reason)}: {formatText(reason.text)}
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    max-height: 84px;
    overflow: auto;
    font-size: 12px;
  }
</style>
