<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import Empty from './Empty.svelte';
  import type { Query } from './query.svelte.ts';
  import Waiting from './Waiting.svelte';

  let { query, children }: { query: Query<T>; children: Snippet<[T]> } = $props();
</script>

{#if query.error !== undefined}
  <Empty reason="failed" title="This could not be shown"><p role="alert">{query.error}</p></Empty>
{:else if query.value !== undefined}
  {@render children(query.value)}
{:else if query.pending}
  <Waiting />
{/if}
