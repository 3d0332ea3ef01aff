<script lang="ts">
  import { formatCommand, type Command } from '../../shared/model/command.ts';
  import { SHELL } from './shell.ts';
  import CopyButton from './CopyButton.svelte';

  let { commands }: { commands: Command[] } = $props();
</script>

{#if commands.length > 0}
  <ol>
    {#each commands.map((one) => formatCommand(one, SHELL)) as command, i (i)}
      <li>
        <code class="grow">
          {#each command.split(/(?<= )/) as word, j (j)}<span>{word}</span>{/each}
        </code><CopyButton text={command} label="Copy command" />
      </li>
    {/each}
  </ol>
{/if}

<style>
  ol {
    padding: 2px 2px 2px 8px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg);
    color: var(--text);
    text-align: left;
  }

  li {
    display: flex;
    gap: 4px;
  }

  code {
    padding: 3px 0 3px 2ch;
    font-size: 11.5px;
    text-indent: -2ch;
    white-space: pre-wrap;
  }

  /* A line breaks between words, not after the dash of an option. */
  span {
    display: inline-block;
    text-indent: 0;
  }
</style>
