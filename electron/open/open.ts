// The one way from what the user names to what every command and the explorer show.
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { RootOffer } from '../../shared/api/answers.ts';
import { investigate } from '../../shared/explain/investigate.ts';
import type { InvestigateOptions, Investigation } from '../../shared/explain/investigation.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import { createMask } from '../../shared/redact/create-mask.ts';
import type { Mask, MaskOptions } from '../../shared/redact/mask.ts';
import type { RootedEvidence } from '../../shared/trace/roots.ts';
import { recall } from '../store/recall.ts';
import { loadEvidence, RootNeeded, type LoadOptions } from './load.ts';
import type { Watching } from './reader.ts';
import { locate } from './scan.ts';

export interface Target extends Pick<LoadOptions, 'pasted' | 'captured' | 'uploaded'> {
  paths: string[];
}

export interface Choice
  extends Watching, Pick<LoadOptions, 'root'>, Omit<InvestigateOptions, 'memory'>, Pick<MaskOptions, 'key' | 'also'> {
  /** Called between reading and investigating. It may add to the evidence, or refuse it. */
  onRead?: (evidence: RootedEvidence) => unknown;
}

export interface Investigated {
  is: 'investigation';
  investigation: Investigation;
  mask: Mask;
  /** The directory that the evidence's paths start from. */
  base: string;
  /** The root's directory in it; empty for several units, too. */
  root: string;
  /** The root's directory on this disk; absent for a paste or an upload. */
  location?: string;
  /** All that could have been chosen. It looks into each. */
  roots(): Promise<RootOffer[]>;
}

export interface Bundled {
  is: 'bundle';
  analysis: Analysis;
}

interface Undecided {
  is: 'root-choice';
  roots: RootOffer[];
  /** For a caller that cannot ask. */
  refusal: RootNeeded;
}

export async function open({ paths, ...target }: Target, choice: Choice): Promise<Investigated | Bundled | Undecided> {
  const { key, also, onRead } = choice;
  const evidence = await loadEvidence(paths, { ...target, ...choice }).catch((error) => {
    if (error instanceof RootNeeded) return error;
    throw error;
  });
  if (evidence instanceof RootNeeded) return { is: 'root-choice', roots: evidence.roots, refusal: evidence };
  await onRead?.(evidence);

  // A bundle's validation is slow to load, and most evidence has no use for it.
  if (!target.captured && evidence.files.some(({ format }) => format === 'bundle')) {
    const analysis = await (await import('./bundle.ts')).loneBundle(paths, evidence);
    if (analysis) return { is: 'bundle', analysis };
  }

  const base = locate(paths);
  const root = evidence.roots.length > 1 ? '' : evidence.roots[0].name;
  const location = paths.length === 0 || target.uploaded ? undefined : join(base, root);
  const investigation = investigate(evidence, { ...choice, memory: location ? await recall(location) : undefined });
  const mask = createMask(investigation, { key, home: homedir(), also });
  return { is: 'investigation', investigation, mask, base, root, location, roots: evidence.offers };
}
