import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { investigate } from '../../shared/diagnose/investigate.ts';
import type { InvestigateOptions, Investigation } from '../../shared/diagnose/investigation.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import type { Evidence, EvidenceFile } from '../../shared/model/evidence.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { createMask } from '../../shared/redact/create-mask.ts';
import type { Mask, MaskOptions } from '../../shared/redact/mask.ts';
import { loadEvidence, locate } from '../engine/evidence/load.ts';
import { withProgress } from './progress.ts';

const MOST_REASONS = 5;

const isUsable = ({ format, pieces, problems, remedy }: EvidenceFile): boolean =>
  pieces.length > 0 || (format !== 'other' && problems.length === 0 && !remedy);

function reasonFor({ path, problems, remedy, seems }: EvidenceFile): string {
  const reason =
    problems[0] ??
    (remedy ? [remedy.what, ...remedy.commands].join('\n    ') : `it seems to be ${seems ?? 'something else'}`);
  return `\n  ${path}: ${reason}`;
}

/** Refuses when not one file can be used, and says why for each. */
export async function load(paths: string[]): Promise<Evidence> {
  const evidence = await withProgress((onProgress) => loadEvidence(paths, { onProgress }));
  const { files } = evidence;
  if (files.some(isUsable)) return evidence;
  const telling = files.toSorted((a, b) => Number(a.format === 'other') - Number(b.format === 'other'));
  const more = files.length > MOST_REASONS ? `\n  and ${files.length - MOST_REASONS} more files` : '';
  throw new Refusal(
    `found no configuration, state, plan, output or log to read${telling.slice(0, MOST_REASONS).map(reasonFor).join('')}${more}`,
  );
}

/** The analysis in a bundle that was opened by itself. It is masked already, and never diagnosed again. */
export async function bundleIn(paths: string[], { files }: Evidence): Promise<Analysis | undefined> {
  const [only, ...others] = files.filter(isUsable);
  if (only?.format !== 'bundle' || others.length > 0) return undefined;
  if (paths.includes('-')) throw new Refusal('a bundle cannot be read from standard input: give its path');
  const { readBundle } = await import('../../shared/report/bundle.ts');
  return readBundle(readFileSync(join(locate(paths), only.path)));
}

/** The key is random, since these commands keep nothing that a later placeholder would have to match. */
export function examine(
  evidence: Evidence,
  options: InvestigateOptions & Pick<MaskOptions, 'also' | 'except'> = {},
): { investigation: Investigation; mask: Mask } {
  const investigation = investigate(evidence, options);
  const { also, except } = options;
  return { investigation, mask: createMask(investigation, { key: randomBytes(32), home: homedir(), also, except }) };
}
