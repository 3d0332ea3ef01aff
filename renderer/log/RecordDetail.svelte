<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { LogRecord } from '../../shared/model/log.ts';
  import { formatPlace } from '../../shared/model/place.ts';
  import ResourceLink from '../resources/ResourceLink.svelte';
  import { ask } from '../session/engine.ts';
  import Loaded from '../widgets/Loaded.svelte';
  import { query } from '../widgets/query.svelte.ts';
  import Section from '../widgets/Section.svelte';

  let { record, onclose }: { record: LogRecord; onclose: () => void } = $props();
  const records = query(async () => {
    const { file, http } = record;
    return http ? ask('exchange', { file, exchange: http.exchange }) : [record];
  });
</script>

<section class="detail" aria-label="Log record">
  <div class="inline toolbar">
    <span class="grow clip muted">{formatPlace(record)} {record.time ? `· ${record.time}` : ''}</span>
    <button class="icon-button" aria-label="Close the record" onclick={onclose}><X /></button>
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="scroll stack" tabindex="0">
    {#if record.resource}<ResourceLink resource={record.resource} />{/if}
    <Loaded query={records}>
      {#snippet children(shown)}
        {#each shown as { line, level, http, text } (line)}
          <Section title={http?.role ?? level}>
            {#if http?.guess}
              <p class="guess">
                This may be the response to another request: several like it were open, and the log does not say which
                it answers.
              </p>
            {/if}
            <pre>{text}</pre>
          </Section>
        {/each}
      {/snippet}
    </Loaded>
  </div>
</section>

<style>
  .detail {
    display: flex;
    flex: 0 0 45%;
    flex-direction: column;
    min-width: 0;
    border-left: 1px solid var(--border);
  }

  .toolbar {
    padding: 2px 6px 2px 14px;
    font-size: 12px;
  }

  .guess {
    color: var(--update);
  }

  .scroll {
    gap: 12px;
    padding: 10px 14px;
  }
</style>
