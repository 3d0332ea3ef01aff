<script lang="ts">
  import { storedValueOf } from '../../shared/browse/attributes.ts';
  import { copyOf } from '../../shared/browse/table.ts';
  import type { Resource } from '../../shared/model/analysis.ts';
  import CopyMenu from './CopyMenu.svelte';

  let { resource }: { resource: Resource } = $props();
</script>

<CopyMenu
  label="Copy"
  choices={[
    ['addresses', 'Address'],
    ['import', 'An import block'],
    ['moved', 'A moved block'],
  ]}
  textOf={(as) => copyOf([{ summary: resource, value: storedValueOf(resource) }], [], as)}
/>
