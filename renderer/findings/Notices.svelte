<script lang="ts">
  import type { Notice } from '../../shared/model/finding.ts';
  import ResourceLink from '../resources/ResourceLink.svelte';
  import PlaceLink from '../source/PlaceLink.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import Some from '../widgets/Some.svelte';
  import { formatNumber } from '../widgets/words.ts';

  let { notices, open }: { notices: Notice[]; open: boolean } = $props();
</script>

<details {open}>
  <summary class="caption">Notices ({formatNumber(notices.length)})</summary>
  <ul>
    <Some items={notices} first={20}>
      {#snippet children({ resource, attributes, text, place })}
        <li>
          {#if resource}<ResourceLink {resource} path={attributes.length === 1 ? attributes[0] : []} />{/if}
          <Sentence {text} />
          {#if place}<PlaceLink {place} />{/if}
        </li>
      {/snippet}
    </Some>
  </ul>
</details>

<style>
  details {
    border-top: 1px solid var(--border);
  }

  summary {
    padding: 10px 14px;
  }

  li {
    padding: 0 14px 10px;
    font-size: 12px;
  }
</style>
