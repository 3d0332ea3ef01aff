<script lang="ts">
  import Section from '../widgets/Section.svelte';

  interface Props {
    title: string;
    set: Set<string>;
    undo: string;
    remark?: (text: string) => string;
  }

  let { title, set, undo, remark }: Props = $props();
</script>

{#if set.size > 0}
  <Section {title}>
    <ul aria-label={title}>
      {#each set as text (text)}
        <li class="inline">
          <span class="grow"><code>{text}</code> <span class="muted">{remark?.(text)}</span></span>
          <button class="button small" onclick={() => set.delete(text)}>{undo}</button>
        </li>
      {/each}
    </ul>
  </Section>
{/if}

<style>
  li {
    padding-block: 3px;
  }
</style>
