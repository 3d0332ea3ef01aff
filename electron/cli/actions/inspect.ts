import type { Investigated } from '../../open/open.ts';
import type { Choice } from '../choice.ts';
import { inspectionJson, printJson } from '../json/output.ts';
import { inspectionText } from '../terminal/inspection.ts';
import { examine } from './examine.ts';

async function contentsOf({ investigation, mask, root, roots }: Investigated) {
  const resources = investigation.resources().map((summary) => mask.resource({ ...summary, stages: {} }));
  const names = (await roots()).map(({ name }) => name);
  return { overview: mask.overview(investigation.overview), resources, roots: names.length > 0 ? names : [''], root };
}

export async function inspect(paths: string[], choice: Choice): Promise<void> {
  const opened = await examine(paths, { ...choice, first: true });
  const { overview, resources, roots, root } =
    opened.is === 'bundle' ? { ...opened.analysis, roots: [''], root: '' } : await contentsOf(opened);
  const inspection = inspectionJson(overview, resources, roots, root);
  if (choice.json) printJson(inspection);
  else process.stdout.write(inspectionText(inspection, overview.missing, process.stdout));
}
