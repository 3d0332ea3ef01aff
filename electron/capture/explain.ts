// Runs in a worker, so that running out of memory costs the diagnosis and not the command's exit status.
import { randomBytes } from 'node:crypto';
import { homedir } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import type { Result } from '../../shared/api.ts';
import { investigate } from '../../shared/explain/investigate.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import { createMask } from '../../shared/redact/create-mask.ts';
import { analysisOf } from '../../shared/report/analysis.ts';
import { attempt } from '../../shared/result.ts';
import { rootsOf } from '../../shared/trace/roots.ts';
import { keepRun, type Kept } from '../store/keep.ts';
import { installationKey, KEY_BYTES } from '../store/key.ts';
import { recall } from '../store/recall.ts';
import { optionalIn, type Capture } from './capture.ts';
import { gather } from './gather.ts';

export interface Explanation {
  /** Masked. */
  analysis: Analysis;
  /** The directory that places start from. */
  base: string;
  gaps: string[];
}

/** Posts the `Explanation` or null, and then, since keeping a large run takes longer, what the history had to say. */
async function explain(capture: Capture, post: (message: Explanation | null | Result<Kept>) => void): Promise<void> {
  const { invocation, gaps } = capture;
  const gathered = await gather(capture);
  if (!gathered) return post(null);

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
  post({ analysis: analysisOf(investigation, mask, 'findings'), base, gaps });
  post(await attempt(() => keepRun(invocation.directory, analysisOf(investigation, mask, 'everything'))));
}

await explain(workerData, (message) => parentPort?.postMessage(message));
