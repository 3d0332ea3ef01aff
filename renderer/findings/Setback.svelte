<script lang="ts">
  import { blockedText, gistOf } from '../../shared/explain/setbacks/wording.ts';
  import type { Setback } from '../../shared/model/finding.ts';
  import PlaceLink from '../source/PlaceLink.svelte';
  import Commands from '../widgets/Commands.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import EditDiff from './EditDiff.svelte';

  let { setback }: { setback: Setback } = $props();
  const { place, headline, message, advice, edits = [], commands } = $derived(setback);
  const blocked = $derived(blockedText(setback));
</script>

<li class="stack">
  <strong><Sentence text={headline} /></strong>
  {#if place}<div><PlaceLink {place} /></div>{/if}
  {#if message}<pre class="well">{gistOf(message)}</pre>{/if}
  {#if blocked}<Sentence text={blocked} />{/if}
  {#if advice.length > 0}<Sentence text={advice} />{/if}
  {#each edits as edit (edit)}<EditDiff {edit} />{/each}
  <Commands {commands} />
</li>

<style>
  li {
    padding: 10px 0;
    border-top: 1px solid var(--border);
  }

  pre {
    margin: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
