<!-- @component The one sentence that the graph below illustrates. -->
<script lang="ts">
  import { headlineOfRisk } from '../../shared/explain/risks.ts';
  import type { Graph } from '../../shared/graph/graph.ts';
  import { formatRef } from '../../shared/model/ref.ts';
  import { formatText } from '../../shared/model/text.ts';
  import { useExplorer } from './explorer.svelte.ts';
  import ConfidenceBadge from '../findings/ConfidenceBadge.svelte';
  import Badge from '../widgets/Badge.svelte';

  let { graph }: { graph?: Graph } = $props();
  const explorer = useExplorer();
  const { focus } = $derived(explorer.view.request);
  const finding = $derived(focus && 'story' in focus ? explorer.finding : undefined);
  const risk = $derived(
    explorer.risk &&
      focus &&
      'ask' in focus &&
      focus.ask === 'readers' &&
      formatRef(focus) === formatRef(explorer.risk.origin)
      ? explorer.risk
      : undefined,
  );
  const sentence = $derived(
    (finding && formatText(finding.headline)) ??
      (risk && `${formatText(headlineOfRisk(risk))}.`) ??
      graph?.sentence ??
      'Drawing the graph…',
  );
</script>

<div aria-live="polite">
  <h1>{sentence}</h1>
  {#if finding}<ConfidenceBadge confidence={finding.confidence} />{:else if risk}<Badge
      text={risk.likely ? 'likely risk' : 'possible risk'}
      tone={risk.likely ? 'update' : 'muted'}
    />{/if}
</div>

<style>
  div {
    flex: none;
    padding: 10px 14px 2px;
    background: var(--surface);
  }

  h1 {
    display: inline;
    margin-right: 4px;
    font-size: clamp(13px, 1.1vw, 15px);
    line-height: 1.4;
    overflow-wrap: anywhere;
  }
</style>
