import { MEETS, movedBlocks } from '../../../shared/explain/review.ts';
import { unitOf } from '../../../shared/explain/situation/units.ts';
import { unreadIn } from '../../../shared/explain/situation/unread.ts';
import { groupBy } from '../../../shared/model/collections.ts';
import { Refusal } from '../../../shared/model/limits.ts';
import type { Gate, Part } from '../../../shared/model/review.ts';
import { RootNeeded } from '../../open/load.ts';
import { reviewsOf } from '../../open/review.ts';
import { STDIN } from '../../open/scan.ts';
import type { Choice } from '../choice.ts';
import { printJson } from '../json/output.ts';
import { reviewJson } from '../json/review.ts';
import { reviewText } from '../terminal/review.ts';
import { examine, reasonFor } from './examine.ts';

export interface ReviewOptions extends Choice {
  format?: 'text' | 'md';
  failOn?: Gate[];
  all?: boolean;
  moved?: boolean;
}

interface Reviewed {
  parts: Part[];
  /** A line for each file that may have held a plan and could not be read, and for each unit whose plan failed. */
  unread: string[];
}

const MAY_BE_PLAN = /^(?:plan-.*|encrypted|console|json-stream|other)$/;

async function reviewRoot(paths: string[], { root, run }: Choice) {
  const opened = await examine(paths, { root, run, prefer: 'unapplied' });
  if (opened.is === 'bundle') throw new Refusal('a bundle holds no plan to review; try `faultline diagnose`');
  const { evidence, scene, scenes } = opened.investigation;
  const damaged = unreadIn(evidence.files, scene.run).filter(({ format }) => MAY_BE_PLAN.test(format));
  const latest = [...groupBy(scenes, (one) => unitOf(one.run)).values()].flatMap((all) => all.at(-1)?.run ?? []);
  const failed = latest.filter(
    ({ outcome, plans }) => (outcome === 'plan-failed' || outcome === 'failed') && plans.length === 0,
  );
  const reasons = [
    ...damaged.map(reasonFor),
    ...failed.map(
      (one) => `\n  ${unitOf(one) ?? evidence.name}: it failed without a plan; \`faultline diagnose\` says why`,
    ),
  ];
  return {
    parts: reviewsOf(opened, run === undefined ? undefined : scene),
    unread: reasons.map(opened.mask.text),
    name: opened.root,
    others: async () => (await opened.roots()).filter(({ name }) => !evidence.roots.some((one) => one.name === name)),
  };
}

/** Where other commands take one root, this one takes all. One that seems to hold no plan may hold a damaged one. */
async function reviewAll(paths: string[], choice: Choice): Promise<Reviewed> {
  if (choice.root !== undefined || choice.run !== undefined || paths.includes(STDIN)) return reviewRoot(paths, choice);
  const first = await reviewRoot(paths, choice).catch((error) => {
    if (error instanceof RootNeeded && error.roots.some(({ lacks }) => !lacks)) return error;
    throw error;
  });
  const all = first instanceof RootNeeded ? [] : [first];
  for (const { name, lacks } of first instanceof RootNeeded ? first.roots : await first.others()) {
    const one = await reviewRoot(paths, { root: name });
    // A file that lies in no root is read with each, and is not the plan of one that has none.
    all.push(lacks ? { ...one, parts: [] } : one);
  }
  const named = ({ parts, name }: (typeof all)[number]) =>
    all.length > 1 ? parts.map((part) => ({ ...part, unit: part.unit ?? (name || '.') })) : parts;
  return { parts: all.flatMap(named), unread: [...new Set(all.flatMap(({ unread }) => unread))] };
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
    process.stdout.write((await import('../../../shared/report/comment.ts')).commentOf(parts));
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
