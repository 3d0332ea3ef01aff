<!-- @component What the evidence itself says of a finding. -->
<script lang="ts">
  import type { Finding, Quote } from '../../shared/model/finding.ts';
  import PlaceLink from '../source/PlaceLink.svelte';
  import Some from '../widgets/Some.svelte';

  let { finding }: { finding: Finding } = $props();

  const exchanges = $derived(
    finding.exchanges.map(({ place, operation, status, sent, received }) => ({
      place,
      text: `${operation}\n${sent}${received === undefined ? '' : `\n\nResponse ${status ?? ''}\n${received}`}`,
    })),
  );
</script>

{#snippet quotes(title: string, items: Quote[])}
  {#if items.length > 0}
    <details>
      <summary class="caption">{title}</summary>
      <ul class="stack">
        <Some {items} first={10}>
          {#snippet children({ place, text })}
            <li>
              <PlaceLink {place} />
              <pre class="well">{text}</pre>
            </li>
          {/snippet}
        </Some>
      </ul>
    </details>
  {/if}
{/snippet}

{@render quotes('The original error', finding.errors)}
{@render quotes('The log lines that matter', finding.log)}
{@render quotes('Requests and responses', exchanges)}

<style>
  ul {
    padding-top: 6px;
  }
</style>
