<script lang="ts">
  import type { Story } from '../../shared/explain/story.ts';
  import CornerDownRight from '@lucide/svelte/icons/corner-down-right';
  import Triangle from '@lucide/svelte/icons/triangle';
  import X from '@lucide/svelte/icons/x';
  import { CAUSE_WORDS, KIND_WORDS } from '../../shared/explain/wording.ts';
  import type { Finding } from '../../shared/model/finding.ts';
  import { formatRef } from '../../shared/model/ref.ts';
  import { bringIntoView } from '../widgets/bring-into-view.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import { startsUpstream, victimOf } from './victims.ts';
  import Name from '../widgets/Name.svelte';
  import Some from '../widgets/Some.svelte';
  import ConfidenceBadge from './ConfidenceBadge.svelte';

  let { story }: { story: Story } = $props();
  const explorer = useExplorer();
  const first = $derived(story.lead);
  const origin = $derived(startsUpstream(first) ? first.origin : null);
</script>

{#snippet line(Icon: typeof Triangle, name: string, remark: string, finding?: Finding)}
  <span class={['line', { starts: Icon === Triangle }]}>
    <Icon />
    <Name text={name} />
    <span class="muted remark">
      {remark}
      {#if finding}<ConfidenceBadge confidence={finding.confidence} />{/if}
    </span>
  </span>
{/snippet}

<li class="story">
  {#if first.unit}<p class="caption unit">{first.unit}</p>{/if}
  {#if origin}
    <button class="item" onclick={() => explorer.showFinding(first)}>
      {@render line(Triangle, formatRef(origin), first.cause ? CAUSE_WORDS[first.cause] : 'starts here')}
    </button>
  {/if}
  <ul class={{ victims: origin }}>
    <Some items={story.lines} first={8}>
      {#snippet children({ finding })}
        {const current = $derived(explorer.view.subject === finding.id)}
        <li>
          <!-- Scrolling to the first finding would push what to do now out of sight. -->
          <button
            class="item"
            aria-current={current}
            onclick={() => explorer.showFinding(finding)}
            {@attach current && finding !== explorer.overview.findings[0] && bringIntoView}
          >
            {@render line(
              origin ? CornerDownRight : finding.origin ? Triangle : X,
              victimOf(finding),
              KIND_WORDS[finding.kind],
              finding,
            )}
          </button>
        </li>
      {/snippet}
    </Some>
  </ul>
</li>

<style>
  .unit {
    padding: 4px 14px 0;
    text-transform: none;
  }

  .story {
    padding-bottom: 6px;
  }

  .line {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 1px 6px;

    :global(svg) {
      margin-top: 2px;
      color: var(--muted);
    }
  }

  .starts :global(svg) {
    color: var(--fault);
    fill: currentColor;
    scale: 0.8;
  }

  .remark {
    grid-column: 2;
    font-size: 12px;
  }

  .victims .item {
    padding-left: 22px;
  }
</style>
