<script lang="ts" generics="T extends string">
  interface Props {
    label: string;
    options: readonly { value: T; label: string; hint?: string; disabled?: boolean }[];
    value: T;
    onchange: (value: T) => void;
  }

  let { label, options, value, onchange }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      aria-pressed={option.value === value}
      title={option.hint}
      disabled={option.disabled}
      onclick={() => onchange(option.value)}
    >
      {option.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--raised);
  }

  button {
    flex: auto;
    padding: 2px 9px;
    border-radius: 4px;
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
    text-align: center;
    white-space: nowrap;
  }

  [aria-pressed='true'] {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--border);
    color: var(--text);
  }
</style>
