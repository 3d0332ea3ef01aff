<script lang="ts" generics="T extends string">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { formatNumber } from './words.ts';

  interface Props {
    label: string;
    tabs: readonly { value: T; label: string; count?: number; warns?: boolean }[];
    value: T;
    onchange: (value: T) => void;
  }

  let { label, tabs, value, onchange }: Props = $props();
</script>

<nav aria-label={label}>
  {#each tabs as tab (tab.value)}
    <button aria-current={tab.value === value ? 'page' : undefined} onclick={() => onchange(tab.value)}>
      {tab.label}
      {#if tab.count}<span>{formatNumber(tab.count)}</span>{/if}
      {#if tab.warns}<TriangleAlert aria-label="has problems" role="img" color="var(--delete)" />{/if}
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    align-self: stretch;
  }

  button {
    display: flex;
    gap: 5px;
    align-items: center;
    padding: 0 10px;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
  }

  button:hover,
  [aria-current] {
    color: var(--text);
  }

  [aria-current] {
    border-block: 2px solid transparent;
    border-bottom-color: var(--accent);
  }

  span {
    padding: 0 5px;
    border-radius: 8px;
    background: var(--raised);
    color: var(--muted);
    font-size: 11px;
  }
</style>
