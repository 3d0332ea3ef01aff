<script lang="ts">
  import type { Difference, KeptRun } from '../../shared/api/answers.ts';
  import type { Finding } from '../../shared/model/finding.ts';
  import { formatPath } from '../../shared/model/path.ts';
  import { formatRef } from '../../shared/model/ref.ts';
  import { formatText } from '../../shared/model/text.ts';
  import { contains, isPrimitive, type Value } from '../../shared/model/value.ts';
  import { count } from '../../shared/model/words.ts';
  import { victimOf } from '../findings/victims.ts';
  import { ACTION_LOOKS } from '../resources/looks.ts';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import { ask } from '../session/engine.ts';
  import { query } from '../widgets/query.svelte.ts';
  import { formatTime } from '../widgets/words.ts';
  import ValueText from '../inspector/ValueText.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Loaded from '../widgets/Loaded.svelte';
  import Name from '../widgets/Name.svelte';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';

  let ids: { earlier: string; later: string } = $props();
  const comparison = query(() => ask('compare', { earlier: ids.earlier, later: ids.later }));
</script>

{#snippet run(title: string, kept: KeptRun)}
  <Section {title}><p>{kept.run.label}<br /><span class="muted">kept {formatTime(kept.keptAt)}</span></p></Section>
{/snippet}

{#snippet findings(title: string, items: Finding[])}
  {#if items.length > 0}
    <Section {title}>
      <ul class="card">
        <Some {items} first={10}>
          {#snippet children(finding)}<li>
              <Name text={victimOf(finding)} />
              <p class="muted">{formatText(finding.headline)}</p>
            </li>{/snippet}
        </Some>
      </ul>
    </Section>
  {/if}
{/snippet}

{#snippet action(side: Difference['earlier'])}
  <div>
    {#if side?.action}
      <Badge text={ACTION_LOOKS[side.action].word} tone={ACTION_LOOKS[side.action].tone} />
    {:else}
      <span class="muted">{side ? 'in state' : 'not in this run'}</span>
    {/if}
  </div>
{/snippet}

{#snippet cell(value: Value | undefined, against: Value | undefined, mayStandIn: boolean)}
  <div>
    {#if value}<ValueText {value} {against} />{:else}<span class="muted">–</span>{/if}
    {#if mayStandIn && value && contains(value, isPrimitive)}<Badge text="may be a stand-in" />{/if}
  </div>
{/snippet}

<Dialog title="Compare two runs" width={1040} tall onclose={() => dialogs.show({ is: 'history' })}>
  <Loaded query={comparison}>
    {#snippet children({ earlier, later, findings: { gone, stayed, appeared }, recurring, differences, standIns })}
      <div class="toolbar sides"><span></span>{@render run('Earlier', earlier)}{@render run('Later', later)}</div>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="scroll stack" tabindex="0">
        {#if standIns.length > 0}
          <p role="note">
            <strong>{standIns.length > 1 ? 'Both runs have' : `The ${standIns[0]} run has`} stand-ins.</strong>
            Names and values that the console did not show were replaced, so what looks different below, a finding too, may
            in truth be the same.
          </p>
        {/if}
        {@render findings('Findings only in the later run', appeared)}
        {@render findings('Findings in both runs', stayed)}
        {@render findings('Findings that have gone', gone)}
        {#if recurring.length > 0}
          <Section title="The same change, planned in both runs">
            <ul class="card">
              <Some items={recurring} first={10}>
                {#snippet children(ref)}<li><Name text={formatRef(ref)} /></li>{/snippet}
              </Some>
            </ul>
          </Section>
        {/if}
        <Section
          title="{standIns.length > 0 ? 'Possible differences' : 'Differences'} in {count(
            differences.total,
            'resource',
          )}"
        >
          <ul class="card" aria-label="Differences">
            {#if differences.total === 0}<li class="muted">Both runs end with the same actions and values.</li>{/if}
            <Some items={differences.rows} first={30}>
              {#snippet children(difference)}
                <li class="sides">
                  <h4><Name text={difference.address} /></h4>
                  {@render action(difference.earlier)}{@render action(difference.later)}
                  {#each difference.attributes as { path, earlier, later }, i (i)}
                    <div class="muted"><Name text={formatPath(path)} /></div>
                    {@render cell(earlier, later, standIns.includes('earlier'))}
                    {@render cell(later, earlier, standIns.includes('later'))}
                  {/each}
                </li>
              {/snippet}
            </Some>
          </ul>
          {#if differences.total > differences.rows.length}
            <p class="muted">Only the first {differences.rows.length} are listed.</p>
          {/if}
        </Section>
      </div>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  .scroll {
    --inset: 10px;

    gap: 16px;
    padding: 14px;
  }

  .sides {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 3px 14px;
  }

  .toolbar {
    padding: 8px 25px;
  }

  li {
    padding: 6px 10px;
  }
</style>
