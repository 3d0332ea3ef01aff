<script lang="ts">
  import type { Address } from '../../shared/model/address.ts';
  import type { Risk } from '../../shared/model/finding.ts';
  import ResourceLink from '../resources/ResourceLink.svelte';
  import Section from '../widgets/Section.svelte';
  import Some from '../widgets/Some.svelte';
  import Columns from './Columns.svelte';

  let { risk }: { risk: Risk } = $props();
  const failing = $derived(risk.victims.filter((address) => !risk.silent.includes(address)));
</script>

{#snippet readers(title: string, addresses: Address[])}
  {#if addresses.length > 0}
    <Section {title}>
      <ul>
        <Some items={addresses} first={8}>
          {#snippet children(resource)}<li><ResourceLink {resource} /></li>{/snippet}
        </Some>
      </ul>
    </Section>
  {/if}
{/snippet}

<Columns>
  {#snippet left()}
    <Section title="Planned as unchanged, likely to change"><p><ResourceLink {...risk.origin} /></p></Section>
    {@render readers('Would fail', failing)}
    {@render readers('Would keep the old value', risk.silent)}
  {/snippet}
  {#snippet right()}
    <Section title="Why it is a risk"><p>{risk.reason}</p></Section>
    <Section title="The way around"><p>{risk.wayAround}</p></Section>
  {/snippet}
</Columns>
