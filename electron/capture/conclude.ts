import { createReadStream, statSync } from 'node:fs';
import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Result } from '../../shared/api/calls.ts';
import type { Analysis, Overview, Section } from '../../shared/model/analysis.ts';
import type { Part } from '../../shared/model/review.ts';
import { FORMATS } from '../../shared/report/options.ts';
import { diagnosisText } from '../cli/terminal/diagnosis.ts';
import type { Kept } from '../store/keep.ts';
import { tryTo, warn, type Capture, type RunOptions } from './capture.ts';
import type { Explanation } from './explain.ts';
import type { Explainer } from './explainer.ts';
import { annotations } from './github.ts';
import type { Invocation } from './invocation.ts';

const QUIET_MS = 3000;
/** Most services set the first. Azure Pipelines, Jenkins, TeamCity, CodeBuild and Atlantis have their own. */
const JOB_MARKS = [
  'CI',
  'TF_BUILD',
  'JENKINS_URL',
  'TEAMCITY_VERSION',
  'CODEBUILD_BUILD_ID',
  'ATLANTIS_TERRAFORM_VERSION',
];

const isJob = () => JOB_MARKS.some((name) => !/^(|0|false)$/i.test(process.env[name] ?? ''));

/** Named by the time, so that a retry does not overwrite them. */
async function keepRaw({ output, log }: Capture, directory: string): Promise<void> {
  const stamp = new Date().toISOString().replace(/[:.]/g, '-');
  const options = { mode: 0o600, flag: 'wx' };
  await mkdir(directory, { recursive: true, mode: 0o700 });
  await writeFile(join(directory, `console-${stamp}.txt`), output, options);
  if (log) await writeFile(join(directory, `debug-${stamp}.log`), createReadStream(log.path, log), options);
}

/** A retry's report must not replace that of the failure, so a name that is taken gets a number. */
async function writeReport(analysis: Analysis, wanted: string, realValues?: boolean): Promise<void> {
  const { dir, name, ext } = parse(wanted);
  let file = wanted;
  for (let number = 2; statSync(file, { throwIfNoEntry: false })?.size; number++) {
    file = join(dir, `${name}-${number}${ext}`);
  }
  const { exportReport } = await import('../../shared/report/export.ts');
  const format = FORMATS.find((one) => ext.toLowerCase() === `.${one}`) ?? 'md';
  await writeFile(file, (await exportReport(analysis, { format, realValues })).bytes);
  if (file !== wanted) warn(`${wanted} exists, so the report is in ${file}`);
}

/** Source, reproductions and log lines are made of what Terraform never prints. */
const PUBLISHED: Section[] = ['graph', 'values', 'errors'];

async function tellGitHub(published: Analysis, base: string): Promise<void> {
  const { GITHUB_WORKSPACE = '.', GITHUB_STEP_SUMMARY } = process.env;
  for (const line of annotations(published.overview, base, GITHUB_WORKSPACE)) console.error(line);
  if (!GITHUB_STEP_SUMMARY) return;
  const { markdownOf } = await import('../../shared/report/markdown.ts');
  await appendFile(GITHUB_STEP_SUMMARY, markdownOf({ ...published, excerpts: [], reproductions: [] }, PUBLISHED));
}

async function summarize(reviews: Part[], file: string): Promise<void> {
  const { commentOf } = await import('../../shared/report/comment.ts');
  await appendFile(file, `\n${commentOf(reviews)}`);
}

/** On standard error, which leaves the command's own output as it was. */
function present(overview: Overview, { directory, variables }: Invocation): void {
  console.error(`\n${diagnosisText(overview, process.stderr)}`);
  if (variables.length > 0 || directory !== process.cwd()) {
    warn(`plan again in ${directory}, and with the same variables as this time`);
  }
}

/** All that follows the command. */
export async function conclude(
  capture: Capture,
  { report, realValues, keep }: RunOptions,
  explainer: Explainer,
  signal: AbortSignal,
): Promise<void> {
  if (keep) await tryTo(`keep the logs in ${keep}`, () => keepRaw(capture, keep));

  const onGitHub = process.env.GITHUB_ACTIONS === 'true';
  const notice = setTimeout(() => process.stderr.isTTY && warn('reading the evidence; Ctrl-C skips this'), QUIET_MS);
  try {
    explainer.start({ capture, wantsReport: Boolean(report), isJob: onGitHub || isJob() }, signal);
    const explanation = await explainer.next<Explanation | null>();
    clearTimeout(notice);
    if (!explanation) {
      if (report) warn(`${report} was not written: the command showed no plan and no apply`);
      return;
    }

    const { overview, published, forReport, reviews, base, gaps } = explanation;
    if (overview) present(overview, capture.invocation);
    if (published && onGitHub) await tryTo('write the job summary', () => tellGitHub(published, base));
    const summary = onGitHub && process.env.GITHUB_STEP_SUMMARY;
    if (reviews && summary) await tryTo('write the job summary', () => summarize(reviews, summary));
    gaps.forEach(warn);
    if (report && forReport) await tryTo(`write ${report}`, () => writeReport(forReport, report, realValues));
    await tryTo('keep the run in the history', async () => {
      const kept = await explainer.next<Result<Kept>>();
      if (!kept.ok) throw new Error(kept.failure.message);
      kept.value.warnings.forEach(warn);
      if (overview) warn('this run is kept in the history; `faultline open` shows it');
    });
  } finally {
    clearTimeout(notice);
  }
}
