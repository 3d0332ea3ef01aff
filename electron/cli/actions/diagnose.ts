import { inTheWay } from '../../../shared/explain/situation/unread.ts';
import { command, type Command } from '../../../shared/model/command.ts';
import { Refusal } from '../../../shared/model/limits.ts';
import { joinTexts, say } from '../../../shared/model/text.ts';
import type { Choice } from '../choice.ts';
import { diagnosisJson, printJson } from '../json/output.ts';
import { diagnosisText } from '../terminal/diagnosis.ts';
import { examine, reasonFor } from './examine.ts';

export async function diagnose(paths: string[], choice: Choice): Promise<void> {
  const opened = await examine(paths, choice);
  const bundle = opened.is === 'bundle';
  const overview = bundle ? opened.analysis.overview : opened.mask.overview(opened.investigation.overview);
  const canKeep = !bundle && !paths.includes('-') && overview.files.some(({ format }) => format === 'state');
  const keep = canKeep ? keepCommand(paths, choice) : undefined;
  if (choice.json) printJson(diagnosisJson(overview));
  else process.stdout.write(diagnosisText(overview, process.stdout, keep));
  process.exitCode = overview.findings.length > 0 ? 2 : 0;
  if (bundle || overview.findings.length > 0) return;
  const unread = inTheWay(opened.investigation.evidence.files, opened.investigation.scene.run);
  if (unread.length > 0) throw new Refusal(`cannot tell how the run ended without${unread.map(reasonFor).join('')}`);
}

/** For one's own team, and so with the real values. */
function keepCommand(paths: string[], { root, run }: Choice): Command {
  const given = [
    ...paths,
    ...(root === undefined ? [] : ['--root', root || '.']),
    ...(run === undefined ? [] : ['--run', run]),
  ];
  return command(
    'keep',
    say`faultline report ${joinTexts(given.map((foreign) => [{ foreign }]))} --real-values --format zip --out ../incident.zip`,
  );
}
