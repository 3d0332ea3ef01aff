<!-- @component The stops of a value on its way through the configuration. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Hop } from '../../shared/model/place.ts';
  import Code from '../source/Code.svelte';
  import PlaceLink from '../source/PlaceLink.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Name from '../widgets/Name.svelte';

  interface Props {
    hops: Hop[];
    marks?: (index: number) => string[];
    below?: Snippet<[number]>;
  }

  let { hops, marks = () => [], below }: Props = $props();
</script>

<ol aria-label="Path">
  {#each hops as { name, place, expression }, i (i)}
    <li class={['stack', { marked: marks(i).length > 0 }]}>
      <div class="inline wrap head">
        <span class="name">
          <Name text={name} />
          {#each marks(i) as text (text)}<Badge {text} tone="fault" />{/each}
        </span>
        {#if place}<PlaceLink {place} />{/if}
      </div>
      {#if expression}<Code text={expression} />{/if}
      {@render below?.(i)}
    </li>
  {/each}
</ol>

<style>
  li {
    position: relative;
    gap: 4px;
    padding: 0 0 12px 18px;
  }

  li::before,
  li:not(:last-child)::after {
    position: absolute;
    content: '';
  }

  li::before {
    top: 5px;
    left: 0;
    width: 9px;
    height: 9px;
    border: 2px solid var(--muted);
    border-radius: 50%;
  }

  li::after {
    inset: 17px auto -2px 4px;
    border-left: 1px solid var(--border);
  }

  .marked::before {
    border-color: var(--fault);
    background: var(--fault);
  }

  .name > :global(span) {
    margin-left: 4px;
  }

  .head {
    justify-content: space-between;
    row-gap: 0;
  }
</style>
