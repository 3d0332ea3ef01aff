// Runs in a worker, so that running out of memory costs the diagnosis and not the command's exit status.
import { randomBytes } from 'node:crypto';
import { homedir } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { investigate, rootsOf } from '../../shared/diagnose/investigate.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import { createMask } from '../../shared/redact/create-mask.ts';
import { analysisOf } from '../../shared/report/analysis.ts';
import { installationKey, KEY_BYTES } from '../store/key.ts';
import { recall } from '../store/recall.ts';
import { optionalIn, type Capture } from './capture.ts';
import { gather } from './gather.ts';

/** All of it is masked. */
export interface Explanation {
  /** What a report needs, and what the history keeps. */
  findings: Analysis;
  everything: Analysis;
  /** The directory that places start from. */
  base: string;
  gaps: string[];
}

async function explain(capture: Capture): Promise<Explanation | null> {
  const { invocation, gaps } = capture;
  const gathered = await gather(capture);
  if (!gathered) return null;

  const { evidence, base, root } = gathered;
  const roots = rootsOf(evidence);
  if (roots.length > 1 && !roots.includes(root)) {
    gaps.push(`went without the configuration: ${evidence.name} holds several root modules`);
    evidence.texts.clear();
  }
  const memory = await recall(invocation.directory);
  const investigation = investigate(evidence, { root: roots.includes(root) ? root : undefined, memory });
  const key = (await optionalIn(gaps)("this installation's key", installationKey)) ?? randomBytes(KEY_BYTES);
  const mask = createMask(investigation, { key, home: homedir() });
  return {
    findings: analysisOf(investigation, mask, 'findings'),
    everything: analysisOf(investigation, mask, 'everything'),
    base,
    gaps,
  };
}

parentPort?.postMessage(await explain(workerData));
