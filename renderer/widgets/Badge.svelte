<script lang="ts">
  import type { Tone } from './tone.ts';

  let { text, tone = 'muted' }: { text: string; tone?: Tone } = $props();
</script>

<span style:color="var(--{tone})">{text}</span>

<style>
  span {
    display: inline-block;
    flex: none;
    padding: 0 6px;
    border: 1px solid color-mix(in srgb, currentColor 40%, transparent);
    border-radius: 9px;
    font: 500 11px / 16px var(--font);
    white-space: nowrap;
  }
</style>
