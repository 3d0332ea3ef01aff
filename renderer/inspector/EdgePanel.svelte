<script lang="ts">
  import type { Stop } from '../../shared/explain/story.ts';
  import type { Edge, Look } from '../../shared/model/analysis.ts';
  import { formatHop, formatRef, refsOverlap, type Hop, type Ref } from '../../shared/model/ref.ts';
  import { ask } from '../session/engine.ts';
  import { query } from '../widgets/query.svelte.ts';
  import Hops from '../findings/Hops.svelte';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';

  const LOOK_WORDS: Record<Look, string> = {
    known: 'A known value',
    unknown: 'An unknown that propagated',
    missed: 'A value that changed after it was planned',
    order: 'Ordering alone',
  };

  let { from, to }: { from: Ref; to: Ref } = $props();
  const edges = query(async () => {
    const all = await ask('edges', { into: to.resource, from: { resource: from.resource, path: [] } });
    const exact = all.filter((edge) => refsOverlap(edge.from, from) && refsOverlap(edge.to, to));
    return exact.length > 0 ? exact : all;
  });

  function stopsOn({ from, to, hops }: Edge): Stop[] {
    const [first] = hops;
    const start: Hop[] = first && formatHop(first) === formatRef(from) ? [] : [{ is: 'attribute', ref: from }];
    const rest: Hop[] = first ? hops : [{ is: 'attribute', ref: to }];
    return [...start, ...rest].map((hop) => ({ hop, values: [] }));
  }
</script>

<Loaded query={edges}>
  {#snippet children(shown)}
    {#if shown.length === 0}
      <Empty reason="unrecorded" title="No expression is recorded">
        <p>These files do not show how {formatRef(from)} reaches {formatRef(to)}.</p>
      </Empty>
    {:else}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <ul class="scroll" tabindex="0" aria-label="Expressions">
        <Some items={shown} first={10}>
          {#snippet children(edge)}
            <li>
              <Section title={LOOK_WORDS[edge.look]}>
                <Hops stops={stopsOn(edge)} />
              </Section>
            </li>
          {/snippet}
        </Some>
      </ul>
    {/if}
  {/snippet}
</Loaded>

<style>
  ul {
    padding: 12px 14px;
  }

  li {
    max-width: 820px;
  }
</style>
