import { MEETS, movedBlocks } from '../../shared/explain/review.ts';
import { Refusal } from '../../shared/model/limits.ts';
import type { Gate, Part } from '../../shared/model/review.ts';
import { RootNeeded } from '../open/load.ts';
import { reviewsOf } from '../open/review.ts';
import { STDIN } from '../open/scan.ts';
import type { Choice } from './choice.ts';
import { examine, reasonFor } from './examine.ts';
import { printJson } from './json/output.ts';
import { reviewJson } from './json/review.ts';
import { reviewText } from './terminal/review.ts';

export interface ReviewOptions extends Choice {
  format?: 'text' | 'md';
  failOn?: Gate[];
  all?: boolean;
  moved?: boolean;
}

interface Reviewed {
  parts: Part[];
  /** A line for each file that may have held a plan, and could not be read. */
  unread: string[];
}

const PLAN_FORMATS = ['plan-json', 'plan-binary', 'plan-gob', 'encrypted'];

async function reviewRoot(paths: string[], { root, run }: Choice): Promise<Reviewed> {
  const opened = await examine(paths, { root, run, prefer: 'unapplied' });
  if (opened.is === 'bundle') throw new Refusal('a bundle holds no plan to review; try `faultline diagnose`');
  const { evidence, scene } = opened.investigation;
  const parts = reviewsOf(opened, run === undefined ? undefined : scene);
  const damaged = evidence.files.filter(
    ({ format, pieces, problems }) => PLAN_FORMATS.includes(format) && (pieces.length === 0 || problems.length > 0),
  );
  return { parts, unread: damaged.map((file) => opened.mask.text(reasonFor(file))) };
}

/** Where other commands ask for a root, this one takes all that hold a plan. */
async function reviewAll(paths: string[], choice: Choice): Promise<Reviewed> {
  try {
    return await reviewRoot(paths, choice);
  } catch (error) {
    const isOpen = choice.root === undefined && choice.run === undefined && !paths.includes(STDIN);
    if (!(error instanceof RootNeeded) || !isOpen) throw error;
    const all: Reviewed = { parts: [], unread: [] };
    for (const { name } of error.roots) {
      const { parts, unread } = await reviewRoot(paths, { root: name });
      all.parts.push(...parts.map((part) => ({ ...part, unit: part.unit ?? (name || '.') })));
      all.unread.push(...unread);
    }
    return { ...all, unread: [...new Set(all.unread)] };
  }
}

const movedText = ({ unit, review: { moves } }: Part) =>
  moves.length > 0 ? `${unit === undefined ? '' : `# For ${JSON.stringify(unit)}\n`}${movedBlocks(moves)}` : [];

export async function review(paths: string[], options: ReviewOptions): Promise<void> {
  const { parts, unread } = await reviewAll(paths, options);
  if (parts.length === 0) {
    throw new Refusal(
      unread.length > 0
        ? `found no plan to read${unread.join('')}`
        : 'these files hold no plan. Make one with: terraform plan -out=tfplan',
    );
  }
  if (options.json) printJson(reviewJson(parts));
  else if (options.moved) process.stdout.write(parts.flatMap(movedText).join('\n'));
  else if (options.format === 'md')
    process.stdout.write((await import('../../shared/report/comment.ts')).commentOf(parts));
  else process.stdout.write(reviewText(parts, process.stdout, options.all));
  if (unread.length > 0) console.error(`faultline: not reviewed, or only in part:${unread.join('')}`);

  const { failOn = [] } = options;
  const met = failOn.filter((gate) => parts.some(MEETS[gate]));
  if (met.length > 0) {
    console.error(`faultline: --fail-on ${met.join(', ')} is met`);
    process.exitCode = 2;
  } else if (failOn.length > 0 && (unread.length > 0 || parts.some((part) => part.review.partial))) {
    throw new Refusal('--fail-on cannot pass what is only part of a plan');
  }
}
