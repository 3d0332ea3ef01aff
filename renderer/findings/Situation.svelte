<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import OctagonAlert from '@lucide/svelte/icons/octagon-alert';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Situation } from '../../shared/model/finding.ts';
  import { formatText } from '../../shared/model/text.ts';
  import { formatNumber } from '../widgets/words.ts';
  import Commands from '../widgets/Commands.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import Some from '../widgets/Some.svelte';
  import AddressSection from './AddressSection.svelte';
  import Setback from './Setback.svelte';

  const LOOKS = {
    harm: { Icon: OctagonAlert, tone: 'delete' },
    failed: { Icon: CircleX, tone: 'fault' },
    attention: { Icon: TriangleAlert, tone: 'update' },
    calm: { Icon: CircleCheck, tone: 'create' },
  };

  let { situation }: { situation: Situation } = $props();
  const { Icon, tone } = $derived(LOOKS[situation.tone]);
  const groups = $derived(
    Object.entries({
      failed: situation.failed,
      'destroyed and not recreated': situation.destroyed,
      tainted: situation.tainted,
      'not in the state': situation.untracked,
      'not started': situation.notStarted,
      finished: situation.finished,
    }).filter(([, addresses]) => addresses.length > 0),
  );
</script>

<section class="stack situation" aria-label="What to do now">
  <h2 class="inline" style:color="var(--{tone})"><Icon />{formatText(situation.title)}</h2>
  {#each situation.sentences as sentence, i (i)}<Sentence text={sentence} />{/each}
  {#if situation.setbacks.length > 0}
    <ul aria-label="Errors">
      <Some items={situation.setbacks} first={5}>{#snippet children(setback)}<Setback {setback} />{/snippet}</Some>
    </ul>
    {#if situation.commands.length > 0}<p>Then:</p>{/if}
  {/if}
  <Commands commands={situation.commands} />
  {#if groups.length > 0}
    <details>
      <summary class="muted">
        {groups.map(([word, addresses]) => `${formatNumber(addresses.length)} ${word}`).join(', ')}
      </summary>
      <div class="stack groups">
        {#each groups as [title, addresses] (title)}
          <AddressSection {title} {addresses} />
        {/each}
      </div>
    </details>
  {/if}
</section>

<style>
  .situation {
    padding: 12px 14px;
    border-bottom: 1px solid var(--border);
  }

  h2 {
    gap: 6px;
    font-size: 14px;
  }

  summary {
    font-size: 12px;
  }

  .groups {
    gap: 10px;
    padding-top: 8px;
  }
</style>
