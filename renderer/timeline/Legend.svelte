<script lang="ts">
  import './marks.css';

  const LOOKS = {
    ran: 'ran',
    critical: 'critical path',
    held: 'held by a depends_on',
    queued: 'waited for -parallelism',
    open: 'end not recorded',
    failed: 'failed',
  };
</script>

<ul class="inline wrap muted" aria-label="Legend">
  {#each Object.entries(LOOKS) as [look, words] (look)}
    <li class="inline"><span class={look} aria-hidden="true"><i class="time-mark {look}"></i></span>{words}</li>
  {/each}
</ul>

<style>
  ul {
    flex: none;
    column-gap: 18px;
    padding: 4px 14px;
    border-top: 1px solid var(--border);
    font-size: 11px;
  }

  span {
    position: relative;
    width: 24px;
    height: 16px;
  }

  i {
    width: 100%;
  }

  i.failed {
    left: 70%;
  }
</style>
