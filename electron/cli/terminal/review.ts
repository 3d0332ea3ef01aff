import {
  dangerGroupsOf,
  dangerLine,
  effectsOf,
  movedBlocks,
  tallyText,
  valueLinesOf,
  wordFor,
} from '../../../shared/explain/review.ts';
import { groupRisks, reachOfRisk, tallyRisks } from '../../../shared/explain/risks.ts';
import type { Risk } from '../../../shared/model/finding.ts';
import { formatPlace } from '../../../shared/model/place.ts';
import { formatHop } from '../../../shared/model/ref.ts';
import type { Part, Review } from '../../../shared/model/review.ts';
import { formatText, listed, say } from '../../../shared/model/text.ts';
import { count, enumerate } from '../../../shared/model/words.ts';
import { Page, type Stream } from './page.ts';

/** How many of each thing are shown. */
interface Budget {
  dangers: number;
  reasons: number;
  values: number;
  /** Of `moved` blocks, and of a reason's commands. */
  steps: number;
}

const ALL: Budget = { dangers: Infinity, reasons: Infinity, values: Infinity, steps: Infinity };
/** Tried in turn, until the review fits a screen. */
const BUDGETS: Budget[] = [
  { dangers: 12, reasons: 12, values: 5, steps: 4 },
  { dangers: 8, reasons: 8, values: 2, steps: 0 },
  { dangers: 5, reasons: 6, values: 1, steps: 0 },
  { dangers: 3, reasons: 4, values: 0, steps: 0 },
];
const SCREEN = 40;
const STYLES = { '-': 'red', '+': 'green', '~': 'yellow' } as const;
const SIGNS = { create: '+', update: '~', replace: '-/+', delete: '-', forget: '.', read: '<=' };

function writeDangers(page: Page, review: Review, budget: Budget): void {
  const [groups, line] = [dangerGroupsOf(review), dangerLine(review)];
  if (line) page.gap().paragraph(line, { lead: 'DANGERS:', style: ['bold', 'red'] });
  for (const { first, subject, fate, reasons } of groups.slice(0, budget.dangers)) {
    const why = listed(reasons.map(({ number }) => say`${number}`));
    const lead = first.losesData ? 'LOSES DATA' : '';
    page.paragraph(say`${subject}: ${fate} (${reasons.length > 1 ? 'reasons' : 'reason'} ${why})`, {
      lead,
      style: ['bold', 'red'],
      indent: 2,
      hanging: 4,
    });
  }
  const rest = groups.slice(budget.dangers).flatMap(({ resources }) => resources);
  if (rest.length > 0) page.line(`  and ${rest.length} more`);
}

function writeRisks(page: Page, risks: Risk[], budget: Budget): void {
  const groups = groupRisks(risks);
  if (groups.length === 0) return;
  const likely = groups.filter((group) => group.likely).slice(0, Math.ceil(budget.dangers / 3));
  const text = say`${tallyRisks(groups)}. faultline check has each, with the way around.`;
  page.gap().paragraph(text, { lead: 'MAY FAIL DURING THE APPLY:', style: ['bold', 'yellow'] });
  for (const group of likely)
    page.paragraph(say`${{ ref: group.origin }}: ${reachOfRisk(group)}`, { indent: 2, hanging: 4 });
}

function writeReasons(page: Page, review: Review, budget: Budget): void {
  const effects = effectsOf(review);
  const actions = new Map(review.changes.map(({ address, action }) => [address, action]));
  for (const [index, reason] of review.reasons.slice(0, budget.reasons).entries()) {
    const { text, place, hops, advice, commands, changes } = reason;
    page.gap().paragraph(text, { lead: `${index + 1}. ${wordFor(reason)}:`, hanging: 3 });
    page.line('   ', [`${place ? `${formatPlace(place)} · ` : ''}${formatText(tallyText(effects(reason)))}`, 'dim']);
    const values = valueLinesOf(reason, page.width - 8);
    for (const { sign, text: value } of values.slice(0, budget.values))
      page.line('   ', [sign, STYLES[sign]], ` ${value}`);
    const hidden = Math.max(0, values.length - budget.values) + reason.more;
    if (hidden > 0 && budget.values > 1) page.line('     ', [`and ${count(hidden, 'more difference')}`, 'dim']);
    if (advice && budget.values > 1) page.paragraph(advice, { indent: 3 });
    if (commands.length <= budget.steps) page.commands(commands, 5);
    else if (budget.values > 1) page.line('     ', [`--all lists the ${commands.length} commands.`, 'dim']);
    if (budget !== ALL) continue;
    if (hops.length > 2)
      page.paragraph(hops.map(formatHop).join(' → '), { lead: 'By way of', style: 'dim', indent: 3, hanging: 5 });
    for (const address of changes) page.line(`   ${SIGNS[actions.get(address) ?? 'update'].padStart(3)} ${address}`);
  }
  const rest = review.reasons.slice(budget.reasons);
  if (rest.length > 0)
    page
      .gap()
      .line(
        `And ${count(rest.length, 'more reason')}: ${enumerate([...new Set(rest.map(wordFor))], 6).toLowerCase()}.`,
      );
}

function writePart(page: Page, { unit, review, risks }: Part, budget: Budget): void {
  const { headline, counts, moves, caveats } = review;
  const tally = tallyText(counts);
  const lead = `${unit === undefined ? '' : `${unit}: `}${formatText(headline)}`;
  page.gap().line([lead, 'bold']);
  if (tally.length > 0) page.paragraph(say`${tally}.`);
  writeDangers(page, review, budget);
  writeRisks(page, risks, budget);
  writeReasons(page, review, budget);
  if (moves.length > 0) {
    const isListed = moves.length <= budget.steps;
    const where = isListed ? 'For the root module:' : '--moved prints them.';
    page.gap().paragraph(`would keep what is only renamed. ${where}`, { lead: count(moves.length, 'moved block') });
    if (isListed)
      for (const line of ['', ...movedBlocks(moves).trimEnd().split('\n')]) page.line(line && '  ', [line, 'cyan']);
  }
  if (caveats.length > 0) page.gap();
  for (const caveat of caveats) page.paragraph(caveat, { lead: 'Note:', style: 'yellow', hanging: 2 });
}

/** One screen for each plan, unless `all` is asked for. */
export function reviewText(parts: Part[], stream: Stream, all = false): string {
  const write = (part: Part, budget: Budget) => {
    const page = new Page(stream);
    writePart(page, part, budget);
    return page.toString();
  };
  const fitting = (part: Part) =>
    BUDGETS.find((budget) => write(part, budget).split('\n').length < SCREEN - 1) ?? BUDGETS.at(-1);
  const texts = parts.map((part) => write(part, (!all && fitting(part)) || ALL));
  const isFolded = !all && parts.some(({ review }) => review.changes.length > 0);
  return [
    ...texts,
    ...(isFolded ? [new Page(stream).line(['--all lists every change under its reasons.', 'dim']).toString()] : []),
  ].join('\n');
}
