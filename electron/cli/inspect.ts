import { rootsOf } from '../../shared/trace/roots.ts';
import type { Choice } from './choice.ts';
import { bundleIn, examine, load } from './examine.ts';
import { inspectionJson, printJson } from './json/output.ts';
import { inspectionText } from './terminal/inspection.ts';

export async function inspect(paths: string[], choice: Choice): Promise<void> {
  const evidence = await load(paths);
  const roots = rootsOf(evidence);
  const fresh = async () => {
    const { investigation, mask } = await examine(paths, evidence, { ...choice, root: choice.root ?? roots[0] });
    const resources = investigation.resources().map((summary) => mask.resource({ ...summary, stages: {} }));
    return { overview: mask.overview(investigation.overview), resources };
  };
  const { overview, resources } = (await bundleIn(paths, evidence)) ?? (await fresh());
  const inspection = inspectionJson(overview, resources, roots, choice.root ?? roots[0] ?? '');
  if (choice.json) printJson(inspection);
  else process.stdout.write(inspectionText(inspection, process.stdout));
}
