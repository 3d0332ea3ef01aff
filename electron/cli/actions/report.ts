import { writeFileSync } from 'node:fs';
import type { Analysis } from '../../../shared/model/analysis.ts';
import type { Finding } from '../../../shared/model/finding.ts';
import { Refusal } from '../../../shared/model/limits.ts';
import { count } from '../../../shared/model/words.ts';
import { analysisOf } from '../../../shared/report/analysis.ts';
import { exportReport } from '../../../shared/report/export.ts';
import { FORMATS, type ExportOptions } from '../../../shared/report/options.ts';
import type { Bundled, Investigated } from '../../open/open.ts';
import { directoryAt, directoryOfBundle } from '../../store/directory.ts';
import { recallNotes } from '../../store/notes.ts';
import type { Choice } from '../choice.ts';
import { examine } from './examine.ts';

export interface ReportChoice extends Choice {
  format?: ExportOptions['format'];
  out?: string;
  finding?: string[];
  realValues?: boolean;
  keep?: string[];
  mask?: string[];
  force?: boolean;
}

export async function report(paths: string[], choice: ReportChoice): Promise<void> {
  const { out, force, realValues, keep, mask: also } = choice;
  const format = choice.format ?? FORMATS.find((name) => out?.toLowerCase().endsWith(`.${name}`)) ?? 'md';
  if (format === 'zip' && out === undefined && process.stdout.isTTY)
    throw new Refusal('a bundle is no text: name its file with --out');

  const opened = await examine(paths, { root: choice.root, run: choice.run, also });
  const { overview } = opened.is === 'bundle' ? opened.analysis : opened.investigation;
  const findings = choice.finding?.map((number) => idOf(number, overview.findings));
  const analysis = await analyse(opened, format === 'md' || format === 'html' ? 'page' : 'export', findings);
  const { bytes, masked, standIns } = await exportReport(analysis, { format, findings, realValues, keep, also });
  if (out === undefined) return void process.stdout.write(bytes);
  try {
    writeFileSync(out, bytes, { flag: force ? 'w' : 'wx' });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Refusal(
      code === 'EEXIST' ? `${out} exists: choose another name, or add --force` : `cannot write ${out}: ${message}`,
    );
  }
  const secrets = `${count(masked.length, 'secret')} masked`;
  console.error(
    realValues
      ? `Wrote ${out}, with your real values and ${secrets}. It is for your own team.`
      : `Wrote ${out}, with ${count(standIns.length, 'stand-in')} and ${secrets}. Read it before you post it.`,
  );
}

/** With the notes that were written on it in the explorer. */
async function analyse(
  opened: Investigated | Bundled,
  scope: 'page' | 'export',
  findings?: string[],
): Promise<Analysis> {
  if (opened.is === 'bundle') {
    const { analysis } = opened;
    const stored = await recallNotes(directoryOfBundle(analysis));
    return stored.length > 0 ? { ...analysis, notes: stored } : analysis;
  }
  const { investigation, mask, location } = opened;
  const stored = location ? await recallNotes(directoryAt(location)) : [];
  const notes = stored.filter(({ on }) => 'finding' in on || investigation.scene.run.instances.has(on.resource));
  return { ...analysisOf(investigation, mask, scope, findings), notes: notes.map(mask.note) };
}

function idOf(number: string, findings: Finding[]): string {
  const chosen = findings[Number(number) - 1];
  if (chosen) return chosen.id;
  const listed = findings.map(
    ({ resource, kind }, index) => `\n  ${index + 1}  ${resource ?? 'an expression'} (${kind})`,
  );
  throw new Refusal(
    `there is no finding ${number}; this run has ${count(findings.length, 'finding')}${listed.join('')}`,
  );
}
