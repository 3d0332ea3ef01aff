<!-- @component The stops of a value on its way through the configuration. -->
<script lang="ts">
  import Contrasts from './Contrasts.svelte';
  import Code from '../source/Code.svelte';
  import PlaceLink from '../source/PlaceLink.svelte';
  import Badge from '../widgets/Badge.svelte';
  import Name from '../widgets/Name.svelte';
  import { STOP_WORDS, type Stop } from '../../shared/explain/story.ts';
  import { formatHop } from '../../shared/model/ref.ts';

  let { stops }: { stops: Stop[] } = $props();
</script>

<ol aria-label="Path">
  {#each stops as { hop, role, values }, i (i)}
    <li class={['stack', { marked: role }]}>
      <div class="inline wrap head">
        <span class="name">
          <Name text={formatHop(hop)} />
          {#if role}<Badge text={STOP_WORDS[role]} tone="fault" />{/if}
        </span>
        {#if hop.place}<PlaceLink place={hop.place} />{/if}
      </div>
      {#if hop.expression}<Code text={hop.expression} />{/if}
      {#if values.length > 0}<Contrasts contrasts={values} />{/if}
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
