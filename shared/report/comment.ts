// A review as a comment on a pull request. It holds no value that Terraform's own plan text does not print.
import {
  dangerGroupsOf,
  dangerLine,
  effectsOf,
  movedBlocks,
  tallyText,
  valueLinesOf,
  wordFor,
} from '../explain/review.ts';
import { groupRisks, headlineOfRisk, reachOfRisk } from '../explain/risks.ts';
import { formatCommand } from '../model/command.ts';
import type { Part, Reason, Review } from '../model/review.ts';
import { addressed, counted, joinTexts, say, type Text } from '../model/text.ts';
import { prose } from './document.ts';
import { fenced, GITHUB_BODY_LIMIT, lineOf } from './markdown.ts';

/** How many of each thing are shown. */
interface Budget {
  dangers: number;
  reasons: number;
  values: number;
  addresses: number;
  moves: number;
}

/** Tried in turn, until the comment fits. */
const BUDGETS: Budget[] = [
  { dangers: 200, reasons: 100, values: 30, addresses: 400, moves: 200 },
  { dangers: 100, reasons: 50, values: 12, addresses: 30, moves: 50 },
  { dangers: 40, reasons: 25, values: 5, addresses: 5, moves: 10 },
  { dangers: 10, reasons: 6, values: 2, addresses: 0, moves: 0 },
  { dangers: 3, reasons: 0, values: 0, addresses: 0, moves: 0 },
  { dangers: 0, reasons: 0, values: 0, addresses: 0, moves: 0 },
];
const LONGEST = 400;
const WIDTH = 140;
const SIGNS = { create: '+', update: '!', replace: '-/+', delete: '-', forget: '.', read: '<=' };

/** Lets a job find its earlier comment. */
const COMMENT_MARK = '<!-- faultline review -->';
const CUT = 'This comment is cut short. `faultline review --all` prints all of it.\n';

const line = (text: Text) => lineOf(prose(text), LONGEST);
const folded = (summary: string, body: string) => `<details><summary>${summary}</summary>\n\n${body}</details>\n\n`;
const more = (all: number, shown: number) => (all > shown ? [`And ${all - shown} more.\n\n`] : []);

function dangersOf(review: Review, budget: Budget): string[] {
  const groups = dangerGroupsOf(review);
  const items = groups.slice(0, budget.dangers).map(({ first, resources, subject, fate, reasons }) => {
    const why = joinTexts(reasons.slice(0, 3).map(({ reason }) => reason.text));
    const named = first.losesData && resources.length > 1 ? resources.slice(0, budget.addresses) : [];
    const instances = named.map((address) => `  - ${line(addressed(address))}\n`).join('');
    return `- ${first.losesData ? '**Loses data:** ' : ''}${line(say`${subject}: ${fate}. Why: ${why}`)}\n${instances}`;
  });
  return items.length > 0 ? [...items, '\n', ...more(groups.length, items.length)] : [];
}

function valuesOf(review: Review, reason: Reason, budget: Budget): string[] {
  // Terraform prints base64 as it is.
  const deltas = review.printed ? reason.deltas.filter(({ decoded }) => !decoded) : [];
  const lines = valueLinesOf({ ...reason, deltas }, WIDTH).map(
    ({ sign, text }) => `${sign === '~' ? '!' : sign} ${text}`,
  );
  const shown = lines.slice(0, budget.values);
  const isCut = shown.length < lines.length || reason.more > 0 || deltas.length < reason.deltas.length;
  return shown.length > 0 ? [fenced('diff', [...shown, ...(isCut ? ['  …'] : [])].join('\n'))] : [];
}

function reasonsOf(review: Review, budget: Budget): string[] {
  const effects = effectsOf(review);
  const actions = new Map(review.changes.map(({ address, action }) => [address, action]));
  const told = review.reasons.slice(0, budget.reasons).flatMap((reason, index) => {
    const { text, place, advice, commands, changes } = reason;
    const listing = changes
      .slice(0, budget.addresses)
      .map((address) => `${SIGNS[actions.get(address) ?? 'update']} ${address}`);
    const rest = changes.length > listing.length ? [`  and ${changes.length - listing.length} more`] : [];
    const tally = line(tallyText(effects(reason)));
    // Half of a sequence of commands would do harm.
    const steps =
      commands.length <= budget.moves ? commands.map((one) => formatCommand(one)) : ['faultline review . --all'];
    return [
      `**${index + 1}. ${wordFor(reason)}:** ${line(say`${text}${place ? say` (${{ place }})` : []}`)}\n\n`,
      ...valuesOf(review, reason, budget),
      ...(advice ? [`${line(advice)}\n\n`] : []),
      ...(steps.length > 0 ? [fenced('console', steps.join('\n'))] : []),
      listing.length > 0 ? folded(tally, fenced('diff', [...listing, ...rest].join('\n'))) : `${tally}.\n\n`,
    ];
  });
  return told.length > 0 ? [...told, ...more(review.reasons.length, budget.reasons)] : [];
}

function movesOf({ moves }: Review, budget: Budget): string[] {
  if (moves.length === 0) return [];
  const lead = `${line(counted(moves.length, 'moved block'))} would keep what is only renamed.`;
  return moves.length <= budget.moves
    ? [`${lead} For the root module:\n\n`, fenced('hcl', movedBlocks(moves))]
    : [`${lead} \`faultline review . --moved\` prints them.\n\n`];
}

function partOf({ unit, review, risks }: Part, budget: Budget, level: number): string[] {
  const title = (depth: number, text: string) => `${'#'.repeat(depth)} ${text}\n\n`;
  const section = (name: string, pieces: string[]) => (pieces.length > 0 ? [title(level + 1, name), ...pieces] : []);
  const name = unit === undefined ? '' : `${lineOf([{ code: unit }], LONGEST)}: `;
  const [tally, danger] = [tallyText(review.counts), dangerLine(review)];
  const isBare = !review.printed && review.reasons.some(({ deltas }) => deltas.length > 0);
  const caveats = [
    ...review.caveats,
    ...(isBare
      ? [
          say`No values are shown, since these files do not say which ones Terraform hides. Add the plan's text, or its JSON.`,
        ]
      : []),
  ];
  const groups = groupRisks(risks);
  const risky = groups
    .slice(0, Math.max(1, budget.dangers))
    .map(
      (group) =>
        `- ${line(say`${headlineOfRisk(group)}: ${reachOfRisk(group)}. ${group.reason} ${group.wayAround}`)}\n`,
    );
  return [
    title(level, `${name}${line(review.headline)}`),
    ...(tally.length > 0 ? [`${line(tally)}.${danger ? ` **${line(danger)}**` : ''}\n\n`] : []),
    ...caveats.map((caveat) => `> ${line(caveat)}\n\n`),
    ...section('Dangers', dangersOf(review, budget)),
    ...section(
      'May fail during the apply',
      risky.length > 0 ? [...risky, '\n', ...more(groups.length, risky.length)] : [],
    ),
    ...section('Moved blocks', movesOf(review, budget)),
    ...section('Reasons', reasonsOf(review, budget)),
  ];
}

const weightOf = ({ review: { dangers, changes } }: Part) =>
  4 * Number(dangers.some(({ losesData }) => losesData)) + 2 * Math.sign(dangers.length) + Math.sign(changes.length);

/** Takes parts that are masked. The most dangerous come first, so that they are the last to be cut. */
export function commentOf(parts: Part[]): string {
  const sorted = parts.toSorted((a, b) => weightOf(b) - weightOf(a));
  const changing = parts.filter((part) => weightOf(part) > 0).length;
  const head = parts.length > 1 ? [`## ${parts.length} plans, ${changing} with changes\n\n`] : [];
  let pieces: string[] = [];
  for (const budget of BUDGETS) {
    pieces = [`${COMMENT_MARK}\n`, ...head, ...sorted.flatMap((part) => partOf(part, budget, 2 + head.length))];
    const text = pieces.join('') + (budget.addresses === 0 ? CUT : '');
    if (text.length < GITHUB_BODY_LIMIT) return `${text.trimEnd()}\n`;
  }
  let length = CUT.length + 1;
  return `${pieces.filter((piece) => (length += piece.length) <= GITHUB_BODY_LIMIT).join('')}\n${CUT}`;
}
