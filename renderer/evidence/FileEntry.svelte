<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { FileSummary } from '../../shared/model/analysis.ts';
  import type { Format } from '../../shared/model/evidence.ts';
  import { formatText } from '../../shared/model/text.ts';
  import { formatTool } from '../../shared/model/tool.ts';
  import { useExplorer } from '../workspace/explorer.svelte.ts';
  import Badge from '../widgets/Badge.svelte';
  import Name from '../widgets/Name.svelte';

  const FORMAT_WORDS: Record<Format, string> = {
    configuration: 'configuration',
    variables: 'variables',
    'module-manifest': 'module list',
    'lock-file': 'lock file',
    workspace: 'workspace',
    state: 'state',
    'state-json': 'state as JSON',
    'backend-stub': 'backend settings',
    'plan-json': 'plan as JSON',
    'plan-binary': 'saved plan',
    'plan-gob': 'saved plan',
    encrypted: 'encrypted',
    console: 'console output',
    'json-stream': 'JSON output',
    'debug-log': 'debug log',
    bundle: 'bundle',
    other: 'other',
  };

  let { file }: { file: FileSummary } = $props();
  const explorer = useExplorer();
  const { run, runs } = explorer.overview;
  const elsewhere = $derived(file.runs.includes(run.id) ? [] : runs.filter(({ id }) => file.runs.includes(id)));
  const about = $derived(
    [
      file.gave.length > 0 && `Gave ${file.gave.join(', ')}`,
      file.seems && `Seems to be ${file.seems}`,
      file.tool?.version && formatTool(file.tool),
      ...elsewhere.map(({ label }) => `of another run: ${formatText(label)}`),
    ].filter(Boolean),
  );
</script>

<li>
  <div class="inline">
    <button class="link" onclick={() => explorer.showPlace({ file: file.path })}><Name text={file.path} /></button>
    <span class="grow"></span>
    <Badge text={FORMAT_WORDS[file.format]} />
  </div>
  {#if about.length > 0}<p class="muted">{about.join(' · ')}</p>{/if}
  {#each file.problems as problem, i (i)}<p class="problem"><TriangleAlert />{problem}</p>{/each}
</li>

<style>
  li {
    padding: 7px 14px;
  }

  p {
    font-size: 12px;
  }

  .problem {
    display: flex;
    gap: 6px;
    color: var(--delete);

    :global(svg) {
      margin-top: 2px;
    }
  }
</style>
