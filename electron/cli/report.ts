import { writeFileSync } from 'node:fs';
import type { Analysis } from '../../shared/model/analysis.ts';
import type { Finding } from '../../shared/model/finding.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { count } from '../../shared/model/words.ts';
import { analysisOf } from '../../shared/report/analysis.ts';
import { exportReport } from '../../shared/report/export.ts';
import { FORMATS, type ExportOptions } from '../../shared/report/options.ts';
import type { Choice } from './choice.ts';
import { examine } from './examine.ts';

export interface ReportChoice extends Choice {
  format?: ExportOptions['format'];
  out?: string;
  finding?: string[];
  mask?: string[];
  force?: boolean;
}

export async function report(paths: string[], choice: ReportChoice): Promise<void> {
  const { out, force, mask: also } = choice;
  const format = choice.format ?? FORMATS.find((name) => out?.toLowerCase().endsWith(`.${name}`)) ?? 'md';
  if (format === 'zip' && out === undefined && process.stdout.isTTY)
    throw new Refusal('a bundle is no text: name its file with --out');

  const analysis = await analyse(paths, choice);
  const findings = choice.finding?.map((number) => idOf(number, analysis.overview.findings));
  const { bytes, masked } = await exportReport(analysis, { format, findings, also });
  if (out === undefined) return void process.stdout.write(bytes);
  try {
    writeFileSync(out, bytes, { flag: force ? 'w' : 'wx' });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Refusal(
      code === 'EEXIST' ? `${out} exists: choose another name, or add --force` : `cannot write ${out}: ${message}`,
    );
  }
  console.error(`Wrote ${out}, with ${count(masked.length, 'secret')} masked. Read it before you post it.`);
}

async function analyse(paths: string[], { root, run, mask: also }: ReportChoice): Promise<Analysis> {
  const opened = await examine(paths, { root, run, also });
  return opened.is === 'bundle' ? opened.analysis : analysisOf(opened.investigation, opened.mask, 'findings');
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
