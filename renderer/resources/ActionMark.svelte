<script lang="ts">
  import type { Action } from '../../shared/model/plan.ts';
  import { ACTION_LOOKS } from './looks.ts';

  let { action }: { action: Action | null } = $props();
  const { sign, word, tone } = $derived(action ? ACTION_LOOKS[action] : { sign: '·', word: 'in state', tone: 'muted' });
</script>

<span class="mono" role="img" aria-label={word} title={word} style:color="var(--{tone})">{sign}</span>

<style>
  span {
    flex: none;
    width: 3ch;
    font-weight: 700;
    text-align: center;
  }
</style>
