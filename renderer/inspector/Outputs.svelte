<script lang="ts">
  import { rowOf, type Column } from '../../shared/values/rows.ts';
  import { object, UNRECORDED } from '../../shared/model/value.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import ValueTable from './ValueTable.svelte';

  const { outputs, stages } = useExplorer().overview;
  const side = (key: 'before' | 'after' | 'actual') =>
    object(outputs.map((output) => [output.name, output[key] ?? UNRECORDED]));
  const applied: Column[] = outputs.some(({ actual }) => actual) ? [{ stage: 'actual', value: side('actual') }] : [];
  const { children: rows } = rowOf(
    stages.includes('planned')
      ? [{ stage: 'prior', value: side('before') }, { stage: 'planned', value: side('after') }, ...applied]
      : [{ stage: 'saved', value: side('after') }],
  );
</script>

<div class="scroll"><ValueTable {rows} label="Output" /></div>
