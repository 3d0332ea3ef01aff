import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Analysis } from '../../shared/model/analysis.ts';
import { diagnosisText } from '../cli/terminal/diagnosis.ts';
import { keepRun } from '../store/keep.ts';
import { tryTo, warn, type Capture, type RunOptions } from './capture.ts';
import type { Explanation } from './explain.ts';
import { annotations } from './github.ts';

const QUIET_MS = 3000;

/** Named by the time, so that a retry does not overwrite them. */
async function keepRaw({ output, log }: Capture, directory: string): Promise<void> {
  const stamp = new Date().toISOString().replace(/[:.]/g, '-');
  const options = { mode: 0o600, flag: 'wx' };
  await mkdir(directory, { recursive: true, mode: 0o700 });
  await writeFile(join(directory, `console-${stamp}.txt`), output, options);
  if (log) await writeFile(join(directory, `debug-${stamp}.log`), createReadStream(log.path, log), options);
}

async function explain(capture: Capture, signal: AbortSignal): Promise<Explanation | null> {
  const worker = new Worker(join(import.meta.dirname, 'explain.js'), { workerData: capture });
  const notice = setTimeout(warn, QUIET_MS, 'the command has ended; reading its evidence (Ctrl-C skips this)');
  if (!process.stderr.isTTY) clearTimeout(notice);
  try {
    return (await once(worker, 'message', { signal }))[0];
  } finally {
    clearTimeout(notice);
    await worker.terminate();
  }
}

async function render(analysis: Analysis, extension: string): Promise<Uint8Array> {
  const { exportReport } = await import('../../shared/report/export.ts');
  const format = extension === '.zip' ? 'zip' : extension === '.html' ? 'html' : 'md';
  return (await exportReport(analysis, { format })).bytes;
}

/** All that follows the command. We write to standard error, which leaves the command's own output as it was. */
export async function conclude(capture: Capture, { report, keep }: RunOptions, abandoned: AbortSignal): Promise<void> {
  if (keep) await tryTo(`keep the logs in ${keep}`, () => keepRaw(capture, keep));
  const explanation = await explain(capture, abandoned);
  if (!explanation)
    return report ? warn(`${report} was not written: the command showed no plan and no apply`) : undefined;

  const { findings, everything, base, gaps } = explanation;
  const { overview } = findings;
  const { directory, variables } = capture.invocation;
  const wentWrong = overview.findings.length > 0 || ['failed', 'plan-failed'].includes(overview.run.outcome);
  if (wentWrong) console.error(`\n${diagnosisText(overview, process.stderr)}`);
  if (wentWrong && (variables.length > 0 || directory !== process.cwd())) {
    warn(`plan again in ${directory}, and with the same variables as this time`);
  }
  gaps.forEach(warn);

  await tryTo('keep the run in the history', async () => {
    const { warnings } = await keepRun(directory, everything);
    warnings.forEach(warn);
    if (wentWrong) warn('this run is kept in the history; `faultline open` shows it');
  });
  if (report) {
    await tryTo(`write ${report}`, async () =>
      writeFile(report, await render(findings, extname(report).toLowerCase())),
    );
  }

  const { GITHUB_ACTIONS, GITHUB_WORKSPACE = '.', GITHUB_STEP_SUMMARY } = process.env;
  if (!wentWrong || GITHUB_ACTIONS !== 'true') return;
  for (const line of annotations(overview.findings, base, GITHUB_WORKSPACE)) console.error(line);
  if (GITHUB_STEP_SUMMARY) {
    await tryTo('write the job summary', async () => appendFile(GITHUB_STEP_SUMMARY, await render(findings, '.md')));
  }
}
