import type { Investigated } from '../open/open.ts';
import type { Choice } from './choice.ts';
import { examine } from './examine.ts';
import { inspectionJson, printJson } from './json/output.ts';
import { inspectionText } from './terminal/inspection.ts';

async function inspectionOf({ investigation, mask, root, roots }: Investigated) {
  const resources = investigation.resources().map((summary) => mask.resource({ ...summary, stages: {} }));
  const names = (await roots()).map(({ name }) => name);
  return inspectionJson(mask.overview(investigation.overview), resources, names.length > 0 ? names : [''], root);
}

export async function inspect(paths: string[], choice: Choice): Promise<void> {
  const opened = await examine(paths, { ...choice, first: true });
  const inspection =
    opened.is === 'bundle'
      ? inspectionJson(opened.analysis.overview, opened.analysis.resources, [''], '')
      : await inspectionOf(opened);
  if (choice.json) printJson(inspection);
  else process.stdout.write(inspectionText(inspection, process.stdout));
}
