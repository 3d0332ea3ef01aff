import type { Gap } from '../../../shared/model/evidence.ts';
import { formatTool } from '../../../shared/model/tool.ts';
import { count } from '../../../shared/model/words.ts';
import type { Inspection } from '../json/schemas.ts';
import { printGap } from './diagnosis.ts';
import { Page, type Stream } from './page.ts';

export function inspectionText(
  { roots, root, runs, run, files, resources }: Inspection,
  missing: Gap[],
  stream: Stream,
): string {
  const page = new Page(stream);
  const heading = (text: string) => page.gap().line([text, 'bold']);
  if (roots.length > 1)
    heading('Root modules (choose with --root)').table(
      roots.map((name) => [name || '.', name === root ? '<- shown' : '']),
    );
  heading(runs.length > 1 ? 'Runs (choose with --run)' : 'Run').table(
    runs.map(({ id, label }) => [id, label, runs.length > 1 && id === run ? '<- shown' : '']),
  );

  heading('Files').table(
    files.map(({ path, format, seems, tool, runs, gave }) => [
      path,
      format === 'other' ? 'not used' : format,
      tool ? formatTool(tool) : '',
      runs.length > 0 ? `run ${runs.join(', ')}: ${gave.join(', ')}` : seems ? `seems to be ${seems}` : '',
    ]),
  );
  const problems = files.flatMap(({ path, problems }) => problems.map((problem) => `${path}: ${problem}`));
  if (problems.length > 0) heading('Problems');
  for (const problem of problems) page.paragraph(problem, { indent: 2, hanging: 4 });

  if (resources.length > 0) {
    heading(count(resources.length, 'resource')).table(
      resources.map(({ address, deposed, action, progress, inState, tainted, drifted, movedFrom, importing }) => {
        const notes = [
          progress,
          deposed && `deposed ${deposed}`,
          tainted && 'tainted',
          drifted && 'changed outside',
          movedFrom && `moved from ${movedFrom}`,
          importing && 'imported',
        ];
        return [action ?? (inState ? 'in state' : ''), address, notes.filter(Boolean).join(', ')];
      }),
    );
  }
  page.gap();
  for (const gap of missing) printGap(page, 'Not in these files:', gap);
  return page.toString();
}
