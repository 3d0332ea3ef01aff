// Runs in a worker, so that running out of memory costs the diagnosis and not the command's exit status.
import { randomBytes } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { parentPort } from 'node:worker_threads';
import type { Result } from '../../shared/api/calls.ts';
import type { Analysis, Overview } from '../../shared/model/analysis.ts';
import { memoize } from '../../shared/model/collections.ts';
import type { Part } from '../../shared/model/review.ts';
import { disclose } from '../../shared/redact/disclose.ts';
import { printedIn } from '../../shared/redact/printed.ts';
import { Names } from '../../shared/redact/stand-ins/names.ts';
import { withoutUnwritten } from '../../shared/redact/stand-ins/unwritten.ts';
import { analysisOf } from '../../shared/report/analysis.ts';
import { attempt } from '../../shared/result.ts';
import { reviewsOf } from '../open/review.ts';
import { keepRun, type Kept } from '../store/keep.ts';
import { installationKey, KEY_BYTES } from '../store/key.ts';
import { shortenedBy } from '../store/shorten.ts';
import { openDatabase } from '../store/sqlite.ts';
import { optionalIn, type Capture } from './capture.ts';
import { gather } from './gather.ts';
import { applies } from './invocation.ts';
import { analysisWithout, tooMany } from './keepable.ts';

export interface Task {
  capture: Capture;
  wantsReport: boolean;
  /** Others can read what we print. */
  isJob: boolean;
}

/** All of it is masked. */
export interface Explanation {
  /** Absent unless something went wrong. */
  overview?: Overview;
  /** In a job, the same with its surroundings. Both then hold no value that the command did not print. */
  published?: Analysis;
  forReport?: Analysis;
  /** In a job, the review of each plan that the command made. */
  reviews?: Part[];
  /** The directory that places start from. */
  base: string;
  gaps: string[];
}

const wentWrong = ({ findings, run }: Overview) =>
  findings.length > 0 || run.outcome === 'failed' || run.outcome === 'plan-failed';

/** Posts the `Explanation` or null, and then, since keeping a large run takes longer, what the history had to say. */
async function explain(task: Task, post: (message: Explanation | null | Result<Kept>) => void): Promise<void> {
  const { invocation, output, before, after, gaps } = task.capture;
  const key = (await optionalIn(gaps)("this installation's key", installationKey)) ?? randomBytes(KEY_BYTES);
  const opened = await gather(task.capture, key);
  if (!opened) return post(null);

  const { investigation, mask, base } = opened;
  const around = memoize((): Analysis => analysisOf(investigation, mask, 'findings'));
  const printed = stripVTControlCharacters(new TextDecoder().decode(output));
  const explanation: Explanation = { base, gaps, forReport: task.wantsReport ? around() : undefined };
  if (wentWrong(investigation.overview)) {
    explanation.published = task.isJob ? disclose(around(), printedIn(printed, new Names(around()).all)) : undefined;
    explanation.overview = explanation.published?.overview ?? mask.overview(investigation.overview);
  }
  if (task.isJob && !applies(invocation)) {
    const unapplied = investigation.scenes.some(({ run }) => run.outcome === 'not-applied');
    if (unapplied) explanation.reviews = await optionalIn(gaps)('a review of the plan', () => reviewsOf(opened));
  }
  const listed = tooMany(investigation, task.capture);
  if (listed.length > 0) gaps.push(shortenedBy(listed.length));
  post(explanation);

  function keepable(): Analysis {
    const { texts, neverOnDisk = [] } = investigation.evidence;
    const isStatePulled = Boolean(before?.pulled || after?.pulled);
    const analysis = analysisWithout(listed, investigation, mask);
    // A shortened run is little more than what lies around its findings.
    const near = listed.length > 0 ? analysis : around();
    const seen = [
      printed,
      ...[...texts].flatMap(([file, text]) => (neverOnDisk.includes(file) ? [] : text)),
      isStatePulled ? '' : JSON.stringify(near.resources),
    ];
    return withoutUnwritten(analysis, { texts: seen, isStatePulled, names: new Names(near) }, key);
  }
  post(await attempt(() => keepRun(invocation.directory, keepable())));
}

// While the command runs. If SQLite cannot be loaded, keeping the run will say so.
void attempt(async () => openDatabase(':memory:').close());
parentPort?.once('message', (task: Task) => explain(task, (message) => parentPort?.postMessage(message)));
