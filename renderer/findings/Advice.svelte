<script lang="ts">
  import EditDiff from './EditDiff.svelte';
  import type { Story } from '../../shared/explain/story.ts';
  import { isOwnLink } from '../../shared/host.ts';
  import type { Advice } from '../../shared/model/finding.ts';
  import { formatText, joinTexts, those } from '../../shared/model/text.ts';
  import { host } from '../session/engine.ts';
  import Commands from '../widgets/Commands.svelte';
  import Section from '../widgets/Section.svelte';
  import Sentence from '../widgets/Sentence.svelte';

  let { story, advice }: { story: Story; advice: Advice } = $props();
</script>

{#snippet link(url: string, text: string)}
  {#if isOwnLink(url)}
    <button class="link" role="link" title={url} onclick={() => host.openLink(url)}>{text}</button>
  {:else}
    {text}
  {/if}
{/snippet}

{#if advice.workaround.length > 0}
  <Section title="The way around">
    <Sentence text={advice.workaround} />
    {#each advice.edits ?? [] as edit, i (i)}<EditDiff {edit} />{/each}
    {#if advice.alternative}<p><b>Otherwise:</b> {formatText(advice.alternative)}</p>{/if}
    <Commands commands={advice.commands} />
  </Section>
{/if}
{#if advice.prevention}<Section title="To prevent it"><Sentence text={advice.prevention} /></Section>{/if}
{#if advice.blame}
  <Section title={story.confidence === 'proven' ? 'Whose bug it is' : 'Whose bug it seems to be'}>
    <p>
      {formatText(joinTexts(those(story.blame, story.acquittal)))}
      {#if advice.tracker}
        Its tracker is {@render link(`https://github.com/${advice.tracker}/issues`, advice.tracker)}.
      {/if}
    </p>
    {#if advice.fix}<p class="muted">{formatText(advice.fix)}</p>{/if}
  </Section>
{/if}
{#if advice.knownIssue}
  <Section title="Already known">
    {#if advice.knownIssue.fixedIn}<p>Fixed in {advice.knownIssue.fixedIn}.</p>{/if}
    {#each advice.knownIssue.urls as url (url)}<p>{@render link(url, url)}</p>{/each}
  </Section>
{/if}
