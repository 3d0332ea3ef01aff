import { quote } from '../../shared/model/shell.ts';
import type { Choice } from './choice.ts';
import { bundleIn, examine, load } from './examine.ts';
import { diagnosisJson, printJson } from './json/output.ts';
import { diagnosisText } from './terminal/diagnosis.ts';

export async function diagnose(paths: string[], choice: Choice): Promise<void> {
  const evidence = await load(paths);
  const bundle = await bundleIn(paths, evidence);
  const fresh = async () => {
    const { investigation, mask } = await examine(paths, evidence, choice);
    return mask.overview(investigation.overview);
  };
  const overview = bundle?.overview ?? (await fresh());
  const canKeep = !bundle && !paths.includes('-') && overview.files.some(({ format }) => format === 'state');
  const keep = canKeep
    ? `faultline report ${paths.map((word) => quote(word)).join(' ')} --format zip --out ../incident.zip`
    : undefined;
  if (choice.json) printJson(diagnosisJson(overview));
  else process.stdout.write(diagnosisText(overview, process.stdout, keep));
  process.exitCode = overview.findings.length > 0 ? 2 : 0;
}
