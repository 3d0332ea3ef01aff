import { randomBytes } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { investigate } from '../../shared/explain/investigate.ts';
import type { InvestigateOptions, Investigation } from '../../shared/explain/investigation.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import type { Evidence, EvidenceFile } from '../../shared/model/evidence.ts';
import { Refusal } from '../../shared/model/limits.ts';
import { createMask } from '../../shared/redact/create-mask.ts';
import type { Mask, MaskOptions } from '../../shared/redact/mask.ts';
import { rootsOf } from '../../shared/trace/roots.ts';
import { loadEvidence, locate } from '../open/load.ts';
import { recall } from '../store/recall.ts';
import { withProgress } from './progress.ts';

const MOST_REASONS = 5;

const isUsable = ({ format, pieces, problems, remedy }: EvidenceFile): boolean =>
  pieces.length > 0 || (format !== 'other' && problems.length === 0 && !remedy);

export function reasonFor({ path, problems, remedy, seems }: EvidenceFile): string {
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

/** A bundle's validation is slow to load, and most evidence has no use for it. */
export async function bundleIn(paths: string[], evidence: Evidence): Promise<Analysis | undefined> {
  const hasBundle = evidence.files.some(({ format }) => format === 'bundle');
  return hasBundle ? (await import('../open/bundle.ts')).loneBundle(paths, evidence) : undefined;
}

/** The key is random, since these commands keep nothing that a later placeholder would have to match. */
export async function examine(
  paths: string[],
  evidence: Evidence,
  { also, ...options }: InvestigateOptions & Pick<MaskOptions, 'also'>,
): Promise<{ investigation: Investigation; mask: Mask }> {
  const memory = await recall(join(locate(paths), options.root ?? rootsOf(evidence)[0] ?? ''));
  const investigation = investigate(evidence, { ...options, memory });
  return { investigation, mask: createMask(investigation, { key: randomBytes(32), home: homedir(), also }) };
}
