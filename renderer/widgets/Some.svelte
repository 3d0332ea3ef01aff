<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import { formatNumber } from './words.ts';

  interface Props {
    items: readonly T[];
    /** How many to show before the user asks for more. */
    first?: number;
    children: Snippet<[T, number]>;
  }

  const STEP = 200;

  let { items, first = 50, children }: Props = $props();
  let asked = $state(0);
  const left = $derived(items.length - first - asked);
</script>

{#each items.slice(0, first + asked) as item, i (i)}{@render children(item, i)}{/each}
{#if left > 0}
  <li>
    <button class="link" onclick={() => (asked += STEP)}>
      Show {formatNumber(Math.min(left, STEP))} more{left > STEP ? ` of ${formatNumber(left)}` : ''}
    </button>
  </li>
{/if}

<style>
  li {
    padding: 4px var(--inset, 0);
    list-style: none;
  }
</style>
