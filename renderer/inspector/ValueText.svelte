<!-- @component A value in the style of HCL, with the part that differs from `against` marked. -->
<script lang="ts">
  import { splitDifference } from '../../shared/values/rows-text.ts';
  import { formatValue, type Value } from '../../shared/model/value.ts';

  const FOLDED = 240;

  let { value, against }: { value: Value; against?: Value } = $props();
  let whole = $state(false);

  const spell = (shown: Value) => (shown.kind === 'string' ? `"${shown.value}"` : formatValue(shown));
  const text = $derived(spell(value));
  const folded = $derived(!whole && text.length > FOLDED * 1.25);
  const [start, middle, end] = $derived(
    against?.kind === value.kind && value.kind !== 'unrecorded'
      ? splitDifference(text, spell(against))
      : ['', '', text],
  );
  const head = (part: string, most: number) => (folded && part.length > most ? `${part.slice(0, most)}…` : part);
  const tail = (part: string, most: number) => (folded && part.length > most ? `…${part.slice(-most)}` : part);
</script>

<code class={value.kind}>
  {tail(start, FOLDED / 3)}{#if middle}<mark>{head(middle, FOLDED / 2)}</mark>{/if}{head(
    end,
    start || middle ? FOLDED / 4 : FOLDED,
  )}
</code>
{#if folded}<button class="link" onclick={() => (whole = true)}>Show all</button>{/if}

<style>
  code {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .null,
  .unrecorded {
    color: var(--muted);
  }

  .unknown {
    color: var(--unknown);
  }

  mark {
    border-radius: 2px;
    background: var(--marked);
    color: inherit;
  }

  button {
    font-size: 12px;
  }
</style>
