<!-- @component What a plan does to a resource, and the questions that can be asked about it. -->
<script lang="ts">
  import type { Resource } from '../../shared/model/analysis.ts';
  import { formatPath } from '../../shared/model/path.ts';
  import CopyResource from '../resources/CopyResource.svelte';
  import { ACTION_LOOKS, badgesOf } from '../resources/looks.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Badge from '../widgets/Badge.svelte';
  import Name from '../widgets/Name.svelte';

  let { resource }: { resource: Resource } = $props();
  const explorer = useExplorer();
  const { address, action, provider, movedFrom, reason } = $derived(resource);
  const path = $derived(explorer.view.selected?.path ?? []);
</script>

<div class="inline wrap toolbar">
  <h2><Name text={address} /></h2>
  {#if action}<Badge text={ACTION_LOOKS[action].word} tone={ACTION_LOOKS[action].tone} />{/if}
  {#each badgesOf(resource) as badge (badge.text)}<Badge {...badge} />{/each}
  <span class="muted">provider {provider}</span>
  {#if movedFrom}<span class="muted">moved from <Name text={movedFrom} /></span>{/if}
  {#if reason}<span class="muted">· {reason.replaceAll('_', ' ')}</span>{/if}
  <span class="inline questions">
    <CopyResource {resource} />
    {#if action === 'replace'}
      <button
        class="button small"
        onclick={() => explorer.inquire({ ask: 'replacement', resource: address, path: [] })}
      >
        Why is it replaced?
      </button>
    {/if}
    <button class="button small" onclick={() => explorer.inquire({ ask: 'readers', resource: address, path })}>
      <span class="clip">What reads {formatPath(path) || 'it'}?</span>
    </button>
  </span>
</div>

<style>
  .toolbar {
    font-size: 12px;
  }

  .questions {
    margin-left: auto;
  }

  .button {
    max-width: 260px;
  }
</style>
