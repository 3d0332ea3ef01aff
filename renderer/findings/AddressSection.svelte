<script lang="ts">
  import type { Address } from '../../shared/model/address.ts';
  import ResourceLink from '../resources/ResourceLink.svelte';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';

  let { title, addresses }: { title: string; addresses: Address[] } = $props();
</script>

{#if addresses.length > 0}
  <Section {title}>
    <ul>
      <Some items={addresses} first={8}>
        {#snippet children(resource)}<li><ResourceLink {resource} /></li>{/snippet}
      </Some>
    </ul>
  </Section>
{/if}
