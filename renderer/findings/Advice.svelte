<script lang="ts">
  import { isOwnLink } from '../../shared/host.ts';
  import type { Finding } from '../../shared/model/finding.ts';
  import { formatProvider, formatTool } from '../../shared/model/tool.ts';
  import { host } from '../session/engine.ts';
  import Commands from '../widgets/Commands.svelte';
  import Section from '../widgets/Section.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  let { finding }: { finding: Finding } = $props();
  const { tool } = useExplorer().overview;
  const { advice, accused } = $derived(finding);
  const culprit = $derived(
    advice.blame &&
      {
        provider: advice.provider ? `The provider ${formatProvider(advice.provider)}` : 'The provider',
        core: `${formatTool(tool)} itself`,
        configuration: 'The configuration, not a provider',
      }[advice.blame],
  );
  const wronglyAccused = $derived(
    finding.errors.length > 0 && accused && advice.provider && accused.name !== advice.provider.name
      ? accused
      : undefined,
  );
</script>

{#snippet link(url: string, text: string)}
  {#if isOwnLink(url)}
    <button class="link" role="link" title={url} onclick={() => host.openLink(url)}>{text}</button>
  {:else}
    {text}
  {/if}
{/snippet}

{#if advice.workaround}
  <Section title="The way around">
    <Sentence text={advice.workaround} />
    <Commands commands={advice.commands} />
  </Section>
{/if}
{#if advice.prevention}<Section title="To prevent it"><Sentence text={advice.prevention} /></Section>{/if}
{#if culprit}
  <Section title={finding.confidence === 'proven' ? 'Whose bug it is' : 'Whose bug it seems to be'}>
    <p>
      {culprit}.
      {#if wronglyAccused}The error blames {formatProvider(wronglyAccused)}, which only received the value.{/if}
      {#if advice.tracker}
        Its tracker is {@render link(`https://github.com/${advice.tracker}/issues`, advice.tracker)}.
      {/if}
    </p>
    {#if advice.fix}<p class="muted">{advice.fix}</p>{/if}
  </Section>
{/if}
{#if advice.knownIssue}
  <Section title="Already known">
    {#if advice.knownIssue.fixedIn}<p>Fixed in {advice.knownIssue.fixedIn}.</p>{/if}
    {#each advice.knownIssue.urls as url (url)}<p>{@render link(url, url)}</p>{/each}
  </Section>
{/if}
