<script lang="ts">
  import { CONFIDENCE_WORDS } from '../../shared/explain/wording.ts';
  import type { Confidence } from '../../shared/model/finding.ts';
  import Badge from '../widgets/Badge.svelte';

  const TONES = { proven: 'create', likely: 'update', undetermined: 'muted' } as const;

  let { confidence }: { confidence: Confidence } = $props();
</script>

<Badge text={CONFIDENCE_WORDS[confidence]} tone={TONES[confidence]} />
