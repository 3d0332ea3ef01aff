<script lang="ts">
  import { refsOverlap } from '../../shared/graph/refs.ts';
  import type { Look } from '../../shared/model/analysis.ts';
  import { formatRef, type AttributeRef } from '../../shared/model/finding.ts';
  import Hops from '../findings/Hops.svelte';
  import { ask } from '../session/engine.ts';
  import Empty from '../widgets/Empty.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';

  const LOOK_WORDS: Record<Look, string> = {
    known: 'A known value',
    unknown: 'An unknown that propagated',
    missed: 'A value that changed after it was planned',
    order: 'Ordering alone',
  };

  let { from, to }: { from: AttributeRef; to: AttributeRef } = $props();
  const edges = query(async () => {
    const all = await ask('edges', { into: to.resource, from: { resource: from.resource, attribute: null } });
    const exact = all.filter((edge) => refsOverlap(edge.from, from) && refsOverlap(edge.to, to));
    return exact.length > 0 ? exact : all;
  });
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
            {const start = $derived(formatRef(edge.from))}
            <li>
              <Section title={LOOK_WORDS[edge.look]}>
                <Hops
                  hops={[
                    ...(edge.hops[0]?.name === start ? [] : [{ name: start }]),
                    ...(edge.hops.length > 0 ? edge.hops : [{ name: formatRef(edge.to) }]),
                  ]}
                />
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
