<script lang="ts">
  import { GLYPHS } from '../../shared/graph/drawing/typeset.ts';
  import type { Action } from '../../shared/model/plan.ts';
  import { ACTION_LOOKS } from './looks.ts';

  let { action }: { action: Action | null } = $props();
  const { word, tone } = $derived(action ? ACTION_LOOKS[action] : { word: 'in state', tone: 'muted' });
</script>

<span class="mono" role="img" aria-label={word} title={word} style:color="var(--{tone})">
  {GLYPHS[action ?? 'no-op']}
</span>

<style>
  span {
    flex: none;
    width: 20px;
    border-radius: 5px;
    background: color-mix(in srgb, currentColor 12%, transparent);
    font-size: 13px;
    font-weight: 700;
    line-height: 20px;
    text-align: center;
  }
</style>
