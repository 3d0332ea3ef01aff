<script lang="ts">
  import { movedBlocks, valueLinesOf } from '../../shared/explain/review.ts';
  import type { Reason } from '../../shared/model/review.ts';
  import { count } from '../../shared/model/words.ts';
  import Columns from '../findings/Columns.svelte';
  import Hops from '../findings/Hops.svelte';
  import ActionMark from '../resources/ActionMark.svelte';
  import Code from '../source/Code.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Commands from '../widgets/Commands.svelte';
  import CopyButton from '../widgets/CopyButton.svelte';
  import Name from '../widgets/Name.svelte';
  import Section from '../widgets/Section.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import Some from '../widgets/Some.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import type { Reviewing } from './reviewing.svelte.ts';

  const WIDTH = 200;
  const TONES = { '-': 'delete', '+': 'create', '~': 'text' };

  let { reason, reviewing }: { reason: Reason; reviewing: Reviewing } = $props();
  const explorer = useExplorer();
  const { review } = $derived(reviewing);
  const values = $derived(valueLinesOf(reason, WIDTH));
  const starts = $derived(new Set(reason.starts));
  const changes = $derived(
    review.changes
      .filter(({ reasons }) => reasons.includes(reason.id))
      .sort((a, b) => Number(starts.has(b.address)) - Number(starts.has(a.address))),
  );
  const moves = $derived(review.moves.filter(({ from }) => starts.has(from)));
</script>

<Columns>
  {#snippet left()}
    {#if values.length > 0}
      <Section title="What differs">
        <ul class="well" aria-label="Differences">
          <Some items={values} first={12}>
            {#snippet children({ sign, text })}<li>
                <pre style:color="var(--{TONES[sign]})">{sign} {text}</pre>
              </li>{/snippet}
          </Some>
        </ul>
        {#if reason.more > 0}<p class="muted">
            And {count(reason.more, 'more difference')}: choose a change to see its own.
          </p>{/if}
      </Section>
    {/if}
    {#if moves.length > 0}
      <Section title="To keep the objects, add to the root module">
        <div class="inline blocks">
          <div class="grow"><Code text={movedBlocks(moves.slice(0, 20)).trimEnd()} /></div>
          <CopyButton text={movedBlocks(moves)} label="Copy these moved blocks" />
        </div>
        {#if moves.length > 20}<p class="muted">The copy has all {moves.length}.</p>{/if}
      </Section>
    {/if}
    {#if reason.advice}
      <Section title="What you can do">
        <Sentence text={reason.advice} /><Commands commands={reason.commands} />
      </Section>
    {/if}
    {#if reason.hops.length > 0}
      <Section title="Where it starts"><Hops stops={reason.hops.map((hop) => ({ hop, values: [] }))} /></Section>
    {/if}
  {/snippet}
  {#snippet right()}
    <Section title={count(changes.length, 'change')}>
      <ul class="stack" aria-label="Changes">
        <Some items={changes} first={12}>
          {#snippet children({ address, deposed, action })}
            <li class="inline">
              <ActionMark {action} />
              <button class="link" onclick={() => explorer.select({ resource: address, deposed, path: [] })}>
                <Name text={address} />
              </button>
              {#if !starts.has(address)}<span class="muted follows">follows</span>{/if}
              {#if reviewing.news.has(address)}<Badge text="new since approval" tone="update" />{/if}
            </li>
          {/snippet}
        </Some>
      </ul>
    </Section>
  {/snippet}
</Columns>

<style>
  pre {
    padding-left: 2ch;
    text-indent: -2ch;
  }

  .blocks {
    align-items: start;
  }

  .follows {
    flex: none;
    font-size: 12px;
  }
</style>
