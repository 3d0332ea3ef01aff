<script lang="ts">
  import { CAUSE_WORDS, CONFIDENCE_WORDS, victimWord } from '../../shared/explain/wording.ts';
  import type { Finding } from '../../shared/model/finding.ts';
  import GapCommands from '../evidence/GapCommands.svelte';
  import ResourceLink from '../resources/ResourceLink.svelte';
  import Section from '../widgets/Section.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import Some from '../widgets/Some.svelte';
  import { capitalise } from '../widgets/words.ts';
  import Advice from './Advice.svelte';
  import Columns from './Columns.svelte';
  import Contrasts from './Contrasts.svelte';
  import Hops from './Hops.svelte';
  import Quotes from './Quotes.svelte';
  import { startsUpstream, victimOf } from './victims.ts';

  let { finding }: { finding: Finding } = $props();

  const hops = $derived(finding.hops.length > 0 ? finding.hops : [{ name: victimOf(finding) }]);
  const last = $derived(hops.length - 1);
  const upstream = $derived(startsUpstream(finding) && last > 0);
  const marks = (i: number) => [
    ...(finding.origin && i === (upstream ? 0 : last) ? ['starts here'] : []),
    ...(i === last ? [victimWord(finding)] : []),
  ];
</script>

<Columns>
  {#snippet left()}
    <Section title={last > 0 ? 'The path' : 'Where it shows'}>
      <Hops {hops} {marks}>
        {#snippet below(i)}
          {#if i === last}
            <Contrasts contrasts={finding.victimValues} />
          {:else if i === 0}
            <Contrasts contrasts={finding.originValues} />
          {/if}
        {/snippet}
      </Hops>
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
                <p>{capitalise(CAUSE_WORDS[cause])}. <span class="muted">{reason}</span></p>
                {#if origin}<ResourceLink {...origin} />{/if}
              </li>
            {/snippet}
          </Some>
        </ul>
      </Section>
    {/if}
    {#if finding.settle}<Section title="What would settle it"><GapCommands gap={finding.settle} /></Section>{/if}
    <Advice {finding} />
  {/snippet}
</Columns>
