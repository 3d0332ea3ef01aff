<!-- @component Remembers a plan as approved, and says what a later one does otherwise. -->
<script lang="ts">
  import { count } from '../../shared/model/words.ts';
  import AddressSection from '../findings/AddressSection.svelte';
  import { session } from '../session/session.svelte.ts';
  import { formatTime } from '../widgets/words.ts';
  import type { Reviewing } from './reviewing.svelte.ts';

  let { reviewing }: { reviewing: Reviewing } = $props();
  const { since } = $derived(reviewing.marks);
  const differing = $derived(since ? since.added.length + since.altered.length + since.dropped.length : 0);
  const when = $derived(since && formatTime(since.approvedAt));
  const approve = (yes: boolean) => session.attempt(() => reviewing.approve(yes));
</script>

<div class="stack" role="group" aria-label="Approval">
  {#if since && differing === 0}
    <p>
      These files show no difference from the plan that you approved on {when}.
      <button class="link" onclick={() => approve(false)}>Withdraw</button>
    </p>
  {:else}
    {#if since}
      <details open={differing <= 8}>
        <summary>{count(differing, 'difference')} from the plan that you approved on {when}</summary>
        <div class="stack well">
          <AddressSection title="New" addresses={since.added} />
          <AddressSection title="Changed otherwise" addresses={since.altered} />
          <AddressSection title="No longer changed" addresses={since.dropped} />
        </div>
      </details>
    {/if}
    <p>
      <button
        class="button small"
        title="Applies nothing. A later plan here is compared with this one."
        onclick={() => approve(true)}
      >
        Mark as approved
      </button>
    </p>
  {/if}
</div>

<style>
  summary {
    margin-bottom: 4px;
    color: var(--update);
    font-weight: 500;
  }
</style>
