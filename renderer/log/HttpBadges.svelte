<script lang="ts">
  import type { Http } from '../../shared/model/log.ts';
  import Badge from '../widgets/Badge.svelte';

  let { http }: { http: Http } = $props();
  const { role, status = 0, retry, throttled } = $derived(http);
</script>

<Badge text={status ? `${role} ${status}` : role} tone={status >= 400 ? 'delete' : 'accent'} />
{#if retry}<Badge text="retry" tone="update" />{/if}
{#if throttled}<Badge text="throttled" tone="update" />{/if}
