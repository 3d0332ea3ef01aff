<script lang="ts">
  import { stopsOf } from '../../shared/explain/story.ts';
  import { CAUSE_WORDS, CONFIDENCE_WORDS } from '../../shared/explain/wording.ts';
  import type { Finding } from '../../shared/model/finding.ts';
  import { formatText } from '../../shared/model/text.ts';
  import { capitalise } from '../widgets/words.ts';
  import GapCommands from '../evidence/GapCommands.svelte';
  import ResourceLink from '../resources/ResourceLink.svelte';
  import Section from '../widgets/Section.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import Some from '../widgets/Some.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Advice from './Advice.svelte';
  import Columns from './Columns.svelte';
  import Contrasts from './Contrasts.svelte';
  import Hops from './Hops.svelte';
  import Quotes from './Quotes.svelte';

  let { finding }: { finding: Finding } = $props();

  const explorer = useExplorer();
  const story = $derived(explorer.stories.find(({ id }) => id === finding.story));
  const stops = $derived(stopsOf(finding));
</script>

<Columns>
  {#snippet left()}
    <Section title={finding.cycle ? 'The loop' : stops.length > 1 ? 'The path' : 'Where it shows'}>
      {#if stops.length > 0}<Hops {stops} />{:else}<Contrasts contrasts={finding.victimValues} />{/if}
    </Section>
    {#if finding.triggers.length > 0}
      <Section title="The planned change that set it off"><Contrasts contrasts={finding.triggers} named /></Section>
    {/if}
    {#if finding.fallout.length > 0}
      <Section title="Changes that only follow from it">
        <ul>
          <Some items={finding.fallout} first={6}>
            {#snippet children(ref)}<li><ResourceLink {...ref} /></li>{/snippet}
          </Some>
        </ul>
      </Section>
    {/if}
    <Quotes {finding} />
  {/snippet}

  {#snippet right()}
    {#if finding.grounds.length > 0}
      <Section title="Why it is {CONFIDENCE_WORDS[finding.confidence]}">
        <ul class="bullets">
          {#each finding.grounds as ground, i (i)}<li><Sentence text={ground} /></li>{/each}
        </ul>
      </Section>
    {/if}
    {#if finding.suspects.length > 0}
      <Section title="Suspects, most likely first">
        <ul class="bullets">
          <Some items={finding.suspects} first={6}>
            {#snippet children({ cause, origin, reason })}
              <li>
                <p>{capitalise(CAUSE_WORDS[cause])}. <span class="muted">{formatText(reason)}</span></p>
                {#if origin}<ResourceLink {...origin} />{/if}
              </li>
            {/snippet}
          </Some>
        </ul>
      </Section>
    {/if}
    {#if finding.settle}<Section title="What would settle it"><GapCommands gap={finding.settle} /></Section>{/if}
    {#if story}<Advice {story} advice={finding.advice} />{/if}
  {/snippet}
</Columns>
