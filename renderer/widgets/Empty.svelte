<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import FileQuestionMark from '@lucide/svelte/icons/file-question-mark';
  import FunnelX from '@lucide/svelte/icons/funnel-x';
  import type { Snippet } from 'svelte';

  const ICONS = {
    fine: CircleCheck,
    filtered: FunnelX,
    unrecorded: FileQuestionMark,
    failed: CircleAlert,
  };

  let { reason, title, children }: { reason: keyof typeof ICONS; title: string; children?: Snippet } = $props();
  const Icon = $derived(ICONS[reason]);
</script>

<div class="empty {reason}">
  <Icon />
  <strong>{title}</strong>
  {@render children?.()}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    gap: 6px;
    align-items: center;
    max-width: min(560px, 100%);
    margin: auto;
    padding: 20px 14px;
    color: var(--muted);
    text-align: center;

    > :global(svg.lucide) {
      width: 22px;
      height: 22px;
    }
  }

  .fine > :global(svg) {
    color: var(--create);
  }

  .failed > :global(svg) {
    color: var(--delete);
  }

  strong {
    color: var(--text);
    font-weight: 600;
  }
</style>
