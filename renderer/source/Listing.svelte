<script lang="ts">
  import type { Excerpt } from '../../shared/model/analysis.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import { highlighted, type Language } from './tokens.svelte.ts';
  import Tokens from './Tokens.svelte';

  /** Lines shown on each side of the marked one, and added at each request. */
  const REACH = 150;

  let { excerpt, line }: { excerpt: Excerpt; line?: number } = $props();
  const { files } = useExplorer().overview;
  let before = $state(REACH);
  let after = $state(REACH);

  const all = $derived(excerpt.text.split(/\r?\n/));
  const marked = $derived((line ?? excerpt.firstLine) - excerpt.firstLine);
  const from = $derived(Math.max(0, marked - before));
  const code = highlighted(() => [all.slice(from, marked + after).join('\n'), languageOf(excerpt.file)]);

  function languageOf(file: string): Language {
    const format = files.find(({ path }) => path === file)?.format;
    if (file.endsWith('.json')) return 'json';
    return format === 'configuration' || format === 'variables' || format === 'lock-file' ? 'terraform' : undefined;
  }

  function reveal(element: HTMLElement) {
    const scroller = element.parentElement;
    if (scroller) scroller.scrollTop = element.offsetTop - scroller.clientHeight / 4;
  }
</script>

<!-- It takes focus so that the keyboard can scroll it. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="scroll" role="region" aria-label="Text of {excerpt.file}" tabindex="0">
  {#if from > 0}<button class="link" onclick={() => (before += REACH)}>Show earlier lines</button>{/if}
  {#each code.lines as tokens, i (from + i)}
    {const number = $derived(excerpt.firstLine + from + i)}
    <div class="line" aria-current={number === line ? 'location' : undefined} {@attach number === line && reveal}>
      <span class="mono muted">{number}</span><Tokens {tokens} />
    </div>
  {/each}
  {#if marked + after < all.length}<button class="link" onclick={() => (after += REACH)}>Show later lines</button>{/if}
</div>

<style>
  .scroll {
    position: relative;
    flex: auto;
    padding-block: 6px;
  }

  .line {
    display: flex;
    gap: 14px;
    padding-right: 14px;
  }

  [aria-current] {
    background: var(--selected);
    box-shadow: inset 2px 0 var(--accent);
  }

  span {
    flex: none;
    min-width: 7ch;
    text-align: right;
    user-select: none;
  }

  button {
    padding: 4px 14px;
  }
</style>
