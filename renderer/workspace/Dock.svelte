<script lang="ts">
  import { isElsewhere } from '../../shared/model/analysis.ts';
  import { formatRef } from '../../shared/model/ref.ts';
  import Explanation from '../findings/Explanation.svelte';
  import RiskExplanation from '../findings/RiskExplanation.svelte';
  import { victimOf } from '../findings/victims.ts';
  import EdgePanel from '../inspector/EdgePanel.svelte';
  import Inspector from '../inspector/Inspector.svelte';
  import Outputs from '../inspector/Outputs.svelte';
  import Notes from '../notes/Notes.svelte';
  import ReasonExplanation from '../review/ReasonExplanation.svelte';
  import Tabs from '../widgets/Tabs.svelte';
  import { useExplorer } from './explorer.svelte.ts';
  import type { Panel } from './view.ts';

  const explorer = useExplorer();
  const { finding, risk, reason, notes } = $derived(explorer);
  const { panel, edge, selected } = $derived(explorer.view);
  const outputs = explorer.overview.outputs.length;

  /** What the explanation is of, where that is not the selection. */
  const other = $derived.by(() => {
    const address = selected?.resource ?? '';
    if (finding)
      return explorer.concerns(finding, address) || isElsewhere(finding, explorer.overview)
        ? undefined
        : victimOf(finding);
    return risk && ![risk.origin.resource, ...risk.victims].includes(address) ? formatRef(risk.origin) : undefined;
  });

  const tab = (shown: unknown, value: Panel, label: string, count?: number) => (shown ? [{ value, label, count }] : []);
  const tabs = $derived([
    ...tab(finding ?? risk ?? reason, 'why', 'Explanation'),
    ...tab(true, 'values', 'Values'),
    ...tab(true, 'source', 'Source'),
    ...tab(true, 'log', 'Log records'),
    ...tab(edge, 'edge', 'Edge'),
    ...tab(outputs, 'outputs', 'Outputs', outputs),
    ...tab(true, 'notes', 'Notes', notes.length),
  ]);
</script>

<div class="tabs"><Tabs label="Details" {tabs} value={panel} onchange={explorer.showPanel} /></div>
{#if panel === 'why' && selected && other}
  <p class="muted toolbar" role="note">This explains {other}, not the selected {selected.resource}.</p>
{/if}
{#if panel === 'why' && finding}
  {#key finding}<div class="scroll"><Explanation {finding} /></div>{/key}
{:else if panel === 'why' && risk}
  <div class="scroll"><RiskExplanation {risk} /></div>
{:else if panel === 'why' && reason && explorer.reviewing}
  {#key reason}<div class="scroll"><ReasonExplanation {reason} reviewing={explorer.reviewing} /></div>{/key}
{:else if panel === 'edge' && edge}
  <EdgePanel {...edge} />
{:else if panel === 'outputs'}
  <Outputs />
{:else if panel === 'notes'}
  <Notes />
{:else}
  <Inspector />
{/if}

<style>
  .tabs {
    display: flex;
    flex: none;
    height: 34px;
    padding-inline: 4px;
    border-bottom: 1px solid var(--border);
  }
</style>
