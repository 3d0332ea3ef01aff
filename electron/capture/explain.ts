// Runs in a worker, so that running out of memory costs the diagnosis and not the command's exit status.
import { randomBytes } from 'node:crypto';
import { parentPort, workerData } from 'node:worker_threads';
import type { Result } from '../../shared/api.ts';
import type { Analysis } from '../../shared/model/analysis.ts';
import { analysisOf } from '../../shared/report/analysis.ts';
import { attempt } from '../../shared/result.ts';
import { keepRun, type Kept } from '../store/keep.ts';
import { installationKey, KEY_BYTES } from '../store/key.ts';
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
  const key = (await optionalIn(gaps)("this installation's key", installationKey)) ?? randomBytes(KEY_BYTES);
  const opened = await gather(capture, key);
  if (!opened) return post(null);

  const { investigation, mask, base } = opened;
  post({ analysis: analysisOf(investigation, mask, 'findings'), base, gaps });
  post(await attempt(() => keepRun(invocation.directory, analysisOf(investigation, mask, 'everything'))));
}

await explain(workerData, (message) => parentPort?.postMessage(message));
