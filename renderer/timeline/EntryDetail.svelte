<!-- @component When an operation ran, what it waited for, and what the log says of it. -->
<script lang="ts">
  import { formatText } from '../../shared/model/text.ts';
  import { formatSeconds } from '../../shared/model/timeline.ts';
  import { hasFailed, runningAtFailure, type Entry } from '../../shared/timeline/outline.ts';
  import { timingOf, waitsOf } from '../../shared/timeline/summary.ts';
  import LogViewer from '../log/LogViewer.svelte';
  import { ACTION_LOOKS } from '../resources/looks.ts';
  import ResourceLink from '../resources/ResourceLink.svelte';
  import PlaceLink from '../source/PlaceLink.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Name from '../widgets/Name.svelte';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';
  import Tabs from '../widgets/Tabs.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import { badgesOf } from './badges.ts';
  import type { Chart } from './chart.svelte.ts';

  const TABS = [
    { value: 'requests', label: 'Requests' },
    { value: 'records', label: 'Log records' },
  ] as const;

  let { entry, chart, goTo }: { entry: Entry; chart: Chart; goTo: (entry: Entry) => void } = $props();
  const {
    overview: { files, findings },
    showFinding,
  } = useExplorer();
  const hasLog = files.some(({ format }) => format === 'debug-log');
  const { address, action, bar, blockedBy } = $derived(entry);

  let wanted = $state<(typeof TABS)[number]['value']>('requests');
  /** Without its start in the log, the requests of the apply cannot be told from those of the plan. */
  const tab = $derived(bar?.logged ? wanted : 'records');
  const blocker = $derived(chart.having('failed').find((failure) => failure.address === blockedBy));
  const blocked = $derived(hasFailed(entry) ? chart.entries.filter((other) => other.blockedBy === address) : []);
  const finding = $derived(hasFailed(entry) ? findings.find(({ resource }) => resource === address) : undefined);
</script>

{#snippet link(other?: Entry)}
  {#if other}<button class="link" onclick={() => goTo(other)}><Name text={other.address} /></button>{/if}
{/snippet}

{#snippet others(title: string, items: Entry[])}
  {#if items.length > 0}
    <Section {title}>
      <ul>
        <Some {items} first={10}>{#snippet children(other)}<li>{@render link(other)}</li>{/snippet}</Some>
      </ul>
    </Section>
  {/if}
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="scroll stack facts" tabindex="0">
  <div class="inline wrap">
    <h2><ResourceLink resource={address} /></h2>
    <Badge text={ACTION_LOOKS[action].word} tone={ACTION_LOOKS[action].tone} />
    {#if bar?.deposed}<Badge text="deposed" />{/if}
    {#if entry.critical}<Badge text="critical path" tone="accent" />{/if}
    {#each badgesOf({ entries: [entry] }, chart) as badge (badge.text)}<Badge {...badge} />{/each}
  </div>
  {#if bar}
    <p>{formatText(timingOf(chart.timeline, bar))}</p>
    {#each waitsOf(chart.timeline, bar) as { text, other, place }, i (i)}
      <p>
        {formatText(text)}
        {@render link(chart.entries[other ?? -1])}{#if place}<PlaceLink {place} />{/if}
      </p>
    {/each}
  {:else if blockedBy}
    <p>
      It had to wait for one that failed: {#if blocker}{@render link(blocker)}{:else}<ResourceLink
          resource={blockedBy}
        />{/if}
    </p>
  {:else}
    <p>The apply stopped before it began. These files do not show that it depends on anything that failed.</p>
  {/if}
  {#if finding}<p><button class="link" onclick={() => showFinding(finding)}>Why it failed</button></p>{/if}
  {@render others(`Running as it failed, at ${formatSeconds(bar?.end ?? 0)}`, runningAtFailure(chart.entries, entry))}
  {@render others('Never started because of it', blocked)}
</div>
{#if hasLog}
  <div class="log">
    <div class="tabs">
      <Tabs
        label="Log of the operation"
        tabs={bar?.logged ? TABS : TABS.slice(1)}
        value={tab}
        onchange={(value) => (wanted = value)}
      />
    </div>
    {#key entry}
      <LogViewer resource={address} only={tab === 'requests' ? { http: true, within: bar?.logged } : {}} />
    {/key}
  </div>
{/if}

<style>
  .facts {
    flex: 2;
    padding: 10px 14px;
  }

  .log {
    display: flex;
    flex: 3;
    flex-direction: column;
    min-width: 0;
    border-left: 1px solid var(--border);
  }

  .tabs {
    display: flex;
    flex: none;
    height: 30px;
    padding-inline: 4px;
    border-bottom: 1px solid var(--border);
  }
</style>
