<script lang="ts">
  import type { Risk } from '../../shared/model/finding.ts';
  import ResourceLink from '../resources/ResourceLink.svelte';
  import Sentence from '../widgets/Sentence.svelte';
  import Section from '../widgets/Section.svelte';
  import AddressSection from './AddressSection.svelte';
  import Columns from './Columns.svelte';

  let { risk }: { risk: Risk } = $props();
  const failing = $derived(risk.victims.filter((address) => !risk.silent.includes(address)));
</script>

<Columns>
  {#snippet left()}
    <Section title="Planned as unchanged, {risk.likely ? 'likely to' : 'may'} change">
      <p><ResourceLink {...risk.origin} /></p>
    </Section>
    <AddressSection title="Would fail" addresses={failing} />
    <AddressSection title="Would keep the old value" addresses={risk.silent} />
  {/snippet}
  {#snippet right()}
    <Section title="Why it is a risk"><Sentence text={risk.reason} /></Section>
    <Section title="The way around"><Sentence text={risk.wayAround} /></Section>
  {/snippet}
</Columns>
