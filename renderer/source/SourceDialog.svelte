<script lang="ts">
  import { formatPlace, type Place } from '../../shared/model/place.ts';
  import { dialogs } from '../session/dialogs.svelte.ts';
  import Dialog from '../widgets/Dialog.svelte';
  import Source from './Source.svelte';

  let { place }: { place: Place } = $props();
</script>

<Dialog title={formatPlace(place)} width={920} onclose={dialogs.close}><Source {place} /></Dialog>
