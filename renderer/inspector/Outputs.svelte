<script lang="ts">
  import { rowOf } from '../../shared/values/rows.ts';
  import { object } from '../../shared/model/value.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import ValueTable from './ValueTable.svelte';

  const { outputs, stages } = useExplorer().overview;
  const side = (key: 'before' | 'after') => object(outputs.map((output) => [output.name, output[key]]));
  const { children: rows } = rowOf(
    stages.includes('planned')
      ? [
          { stage: 'prior', value: side('before') },
          { stage: 'planned', value: side('after') },
        ]
      : [{ stage: 'saved', value: side('after') }],
  );
</script>

<div class="scroll"><ValueTable {rows} label="Output" /></div>
