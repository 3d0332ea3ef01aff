import { editLines } from '../../../shared/explain/edit.ts';
import { blockedText, gistOf } from '../../../shared/explain/setbacks/wording.ts';
import { STOP_WORDS, storiesOf, type Story, type StoryLine } from '../../../shared/explain/story.ts';
import { CONFIDENCE_WORDS, isUnderUnit } from '../../../shared/explain/wording.ts';
import type { Overview } from '../../../shared/model/analysis.ts';
import { formatCommand, type Command } from '../../../shared/model/command.ts';
import type { Gap } from '../../../shared/model/evidence.ts';
import type { Edit, Setback, Situation } from '../../../shared/model/finding.ts';
import { formatPlace } from '../../../shared/model/place.ts';
import { formatHop, formatRef, type Hop } from '../../../shared/model/ref.ts';
import { formatText, joinTexts, those } from '../../../shared/model/text.ts';
import { formatSeconds, type Pace } from '../../../shared/model/timeline.ts';
import { formatProvider } from '../../../shared/model/tool.ts';
import { count, enumerate } from '../../../shared/model/words.ts';
import { Page, type Stream } from './page.ts';
import { contrastLines } from './values.ts';

const TONES = { harm: 'red', failed: 'red', attention: 'yellow', calm: 'green' } as const;
/** The hashes in the path of a unit's cache would push all else off the screen. */
const IN_CACHE = /\.terragrunt-cache\/[^/]+\/[^/]+\//;
const MOST = { stories: 20, paths: 4, values: 3, setbacks: 8, drift: 10 };

/** First the state of things and what to type, then why. `keep` is the command that saves the evidence. */
export function diagnosisText(overview: Overview, stream: Stream, keep?: Command): string {
  const page = new Page(stream);
  const { findings, situation, notices, files, missing, runs, run } = overview;
  printSituation(page, situation, findings.length > 0 ? keep : undefined);
  const stories = storiesOf(overview);
  for (const story of stories.slice(0, MOST.stories)) printStory(page, story, situation);
  if (stories.length > MOST.stories)
    page.gap().paragraph(`${stories.length - MOST.stories} more origins are in the output of --json.`);

  page.gap();
  const drift = findings.length === 0 ? notices.filter(({ kind }) => kind === 'drift').slice(0, MOST.drift) : [];
  for (const { resource, text } of drift) page.paragraph(text, { lead: `${resource}:`, hanging: 2 });
  page.gap();
  printProblems(page, files);
  if (findings.length + situation.setbacks.length === 0)
    for (const gap of missing) printGap(page, 'Not in these files:', gap);
  if (overview.pace) printPace(page, overview.pace);
  if (runs.length > 1 && !situation.sentences.some(isUnderUnit))
    page.paragraph(
      `These files hold ${runs.length} runs; the state of things above is that of run ${run.id} (${formatText(run.label)}).`,
    );
  const others = notices.length - drift.length;
  if (others > 0) page.line([`Also ${count(others, 'notice')}: see --json or the explorer.`, 'dim']);
  return page.toString();
}

function printSituation(page: Page, { title, tone, sentences, setbacks, commands }: Situation, keep?: Command): void {
  const starts = [0, ...sentences.flatMap((sentence, i) => (i > 0 && isUnderUnit(sentence) ? i : []))];
  const [first = [], ...units] = starts.map((start, i) => joinTexts(sentences.slice(start, starts[i + 1])));
  page.paragraph(first, { lead: `${formatText(title).toUpperCase()}:`, style: ['bold', TONES[tone]] });
  for (const unit of units) page.paragraph(unit);
  for (const setback of setbacks.slice(0, MOST.setbacks)) printSetback(page, setback);
  if (setbacks.length > MOST.setbacks)
    page.gap().paragraph(`${count(setbacks.length - MOST.setbacks, 'more error')}: see --json or the explorer.`);
  if (commands.length === 0) return;
  page.gap();
  if (setbacks.length > 0 && !keep) page.line('Then:');
  // Not as a comment behind it: zsh and cmd would take that for more arguments.
  if (keep) page.line('Keep the evidence first, since a retry overwrites it:').commands([keep], 2);
  page.commands(commands, 2);
}

function printSetback(page: Page, setback: Setback): void {
  const { place, headline, message, advice, edits = [], commands } = setback;
  page.gap().paragraph(headline, { lead: place ? `${formatPlace(place)}:` : 'What failed:', hanging: 2 });
  for (const line of gistOf(message ?? '').split('\n'))
    if (line.trim())
      page.paragraph(line.trim().replaceAll('\t', ' '), { lead: '|', style: 'dim', indent: 2, hanging: 4 });
  for (const text of those(blockedText(setback), advice.length > 0 && advice)) page.paragraph(text, { indent: 2 });
  for (const edit of edits) printEdit(page, edit);
  page.commands(commands, 4);
}

function printPace(page: Page, { headline, steps, remarks }: Pace): void {
  page.gap().paragraph(headline, { lead: 'Time:' });
  page.table(steps.map(({ seconds, text }) => [formatSeconds(seconds).padStart(6), formatText(text)]));
  for (const remark of remarks) page.paragraph(remark, { indent: 2 });
  page.gap();
}

export function printProblems(page: Page, files: Overview['files']): void {
  for (const { path, problems } of files) {
    for (const problem of problems)
      page.paragraph(`${path}: ${problem}`, { lead: 'Problem:', style: 'yellow', hanging: 2 });
  }
}

export function printGap(page: Page, lead: string, { what, commands }: Gap): void {
  page.paragraph(what, { lead, hanging: 2 }).commands(commands, 4);
}

export function printStory(page: Page, story: Story, situation?: Situation): void {
  const { confidence, headline, acquittal, advice, lead, suspects, settle, fallout, lines } = story;
  page.gap().paragraph(headline, { lead: `Why (${CONFIDENCE_WORDS[confidence]}):` });
  if (acquittal) page.paragraph(acquittal);
  if (confidence !== 'proven' || lead.kind === 'cycle') page.paragraph(joinTexts(lead.grounds));
  page.gap();
  printLines(page, lines.slice(0, MOST.paths));
  const more = lines.slice(MOST.paths).map(({ finding }) => finding.resource ?? 'a resource');
  if (more.length > 0) page.gap().paragraph(`${enumerate(more, 8)}.`, { lead: 'It also reaches', indent: 2 });
  if (fallout.length > 0)
    page
      .gap()
      .paragraph(`${enumerate(fallout.map(formatRef))}.`, { lead: 'Changes that only follow from it:', indent: 2 });
  page.gap();

  if (suspects.length > 0) page.line(['Suspects, most likely first:', 'bold']);
  suspects.forEach((suspect, i) => page.paragraph(suspect, { lead: `${i + 1}.`, indent: 2, hanging: 5 }));
  if (settle) printGap(page, 'To be sure, add:', settle);
  const above = new Set(situation?.commands.map((one) => formatCommand(one)));
  const untold = advice.commands.filter((one) => !above.has(formatCommand(one)));
  // Planning and applying again needs no more words than it has above.
  const isTold = advice.commands.some((one) => one.does === 'apply' && !untold.includes(one));
  if (!isTold || advice.edits) {
    page.paragraph(advice.workaround, { lead: 'To get past it:', hanging: 2 });
    for (const edit of advice.edits ?? []) printEdit(page, edit);
    if (advice.alternative) page.paragraph(advice.alternative, { lead: 'Otherwise:', hanging: 2 });
    page.commands(untold, 4);
  }
  if (advice.prevention) page.paragraph(advice.prevention, { lead: 'To prevent it:', hanging: 2 });
  if (advice.knownIssue) {
    const { urls, fixedIn } = advice.knownIssue;
    page.paragraph(`${urls[0]}${fixedIn ? ` (fixed in ${fixedIn})` : ''}`, { lead: 'Known issue:', hanging: 2 });
  }
  const makers = advice.provider && `the makers of ${formatProvider(advice.provider)}`;
  const recipient = advice.tracker ? `https://github.com/${advice.tracker}/issues` : makers;
  const report = advice.knownIssue?.fixedIn ? 'If it outlives an upgrade, report it to:' : 'Report it to:';
  if (recipient) page.paragraph(recipient, { lead: report, hanging: 2 });
}

function printEdit(page: Page, edit: Edit): void {
  page.gap().line('    ', [formatPlace(edit.place), 'dim']);
  for (const line of editLines(edit)) page.line('    ', [line, line.startsWith('-') ? 'red' : 'green']);
  page.gap();
}

/** A line in the margin that leads from the last stop of a loop back to the first. */
const ringAt = (index: number, length: number): string =>
  length < 2 ? '' : index === 0 ? '.-> ' : index === length - 1 ? "'-- " : '|   ';

/** Each victim's path, without the stops that an earlier one has shown. */
function printLines(page: Page, lines: StoryLine[]): void {
  const placeOf = ({ place }: Hop) => (place ? formatPlace(place).replace(IN_CACHE, '…/') : '');
  const column = Math.max(0, ...lines.flatMap(({ stops }) => stops.map(({ hop }) => placeOf(hop).length)));
  const margin = Math.min(column + 6, 24);
  const shown = new Set<string>();
  for (const { stops, finding } of lines) {
    // An error that names no resource has no stops, and still has its values.
    for (const contrast of stops.length > 0 ? [] : finding.victimValues.slice(0, MOST.values))
      for (const line of contrastLines(contrast, '', page.width - 2)) page.line('  ', line);
    const known = stops.findLastIndex(({ hop }) => shown.has(formatHop(hop)));
    if (shown.size > 0) page.gap();
    stops.forEach(({ hop, role, values }, i) => {
      if (i < known) return;
      const [name, place] = [formatHop(hop), column > 0 ? placeOf(hop).padEnd(column + 2) : ''];
      shown.add(name);
      if (i === known && i < stops.length - 1) return page.line('  ', [`${place}${name}   (as above)`, 'dim']);
      page.line(
        '  ',
        finding.cycle ? ringAt(i, stops.length) : '',
        [place, 'dim'],
        [name, role ? 'bold' : 'reset'],
        [role ? `   <- ${STOP_WORDS[role]}` : '', 'yellow'],
      );
      for (const contrast of values.slice(0, MOST.values)) {
        for (const line of contrastLines(contrast, name, page.width - margin)) page.line(' '.repeat(margin), line);
      }
      if (values.length > MOST.values)
        page.line(' '.repeat(margin), `and ${count(values.length - MOST.values, 'more value')}`);
    });
  }
}
