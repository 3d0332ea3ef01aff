<script lang="ts">
  import { formatPlace, type Place } from '../../shared/model/place.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';

  let { place }: { place: Place } = $props();
  const explorer = useExplorer();
</script>

<button class="link" onclick={() => explorer.showPlace(place)}>{formatPlace(place)}</button>

<style>
  button {
    font-size: 12px;
    font-weight: 400;
  }
</style>
