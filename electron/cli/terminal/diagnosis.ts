import { CONFIDENCE_WORDS, victimWord } from '../../../shared/explain/wording.ts';
import type { Overview } from '../../../shared/model/analysis.ts';
import { groupBy } from '../../../shared/model/collections.ts';
import type { Gap } from '../../../shared/model/evidence.ts';
import { formatRef, type Contrast, type Finding, type Situation } from '../../../shared/model/finding.ts';
import { formatPlace, type Hop } from '../../../shared/model/place.ts';
import { count, enumerate } from '../../../shared/model/words.ts';
import { formatProvider } from '../../../shared/model/tool.ts';
import { Page, type Stream } from './page.ts';
import { contrastLines } from './values.ts';

const TONES = { harm: 'red', failed: 'red', attention: 'yellow', calm: 'green' } as const;
const MOST = { stories: 20, paths: 4, values: 3, errors: 5 };

/** First the state of things and what to type, then why. `keep` is the command that saves the evidence. */
export function diagnosisText(overview: Overview, stream: Stream, keep?: string): string {
  const page = new Page(stream);
  const { findings, situation, notices, files, missing, runs, run } = overview;
  printSituation(page, situation, findings.length > 0 ? keep : undefined);
  const stories = [...groupBy(findings, ({ story }) => story).values()];
  for (const story of stories.slice(0, MOST.stories)) printStory(page, story, situation);
  if (stories.length > MOST.stories)
    page.gap().paragraph(`${stories.length - MOST.stories} more origins are in the output of --json.`);

  page.gap();
  const errors = notices.filter(({ kind }) => kind === 'error');
  for (const { resource, text } of errors.slice(0, MOST.errors))
    page.paragraph(resource ? `${text} (${resource})` : text, { hanging: 2 });
  for (const { path, problems } of files) {
    for (const problem of problems)
      page.paragraph(`${path}: ${problem}`, { lead: 'Problem:', style: 'yellow', hanging: 2 });
  }
  if (findings.length === 0) for (const gap of missing) printGap(page, 'Not in these files:', gap);
  if (runs.length > 1)
    page.paragraph(
      `These files hold ${runs.length} runs; the state of things above is that of run ${run.id} (${run.label}).`,
    );
  const others = notices.length - Math.min(errors.length, MOST.errors);
  if (others > 0) page.line([`Also ${count(others, 'notice')}: see --json or the explorer.`, 'dim']);
  return page.toString();
}

function printSituation(page: Page, { title, tone, sentences, commands }: Situation, keep?: string): void {
  page.paragraph(sentences.join(' '), { lead: `${title.toUpperCase()}:`, style: ['bold', TONES[tone]] });
  if (commands.length === 0) return;
  page.gap();
  if (keep) page.line('  ', [keep, 'cyan'], ['    # first: a retry overwrites the evidence', 'dim']);
  for (const command of commands) page.line('  ', [command, 'cyan']);
}

export function printGap(page: Page, lead: string, { what, commands }: Gap): void {
  page.paragraph(what, { lead, hanging: 2 });
  for (const command of commands) page.line('    ', [command, 'cyan']);
}

function printStory(page: Page, story: Finding[], situation: Situation): void {
  const [lead] = story;
  if (!lead) return;
  const { confidence, headline, advice, grounds, suspects, settle } = lead;
  page.gap().paragraph(headline, { lead: `Why (${CONFIDENCE_WORDS[confidence]}):` });
  const accused = story.flatMap(({ accused }) =>
    accused && accused.name !== advice.provider?.name && accused.namespace !== 'builtin'
      ? [formatProvider({ ...accused, version: undefined })]
      : [],
  );
  if (accused.length > 0 && confidence === 'proven')
    page.paragraph(
      `The error blames ${enumerate([...new Set(accused)])}, which ${new Set(accused).size > 1 ? 'are' : 'is'} not at fault.`,
    );
  if (confidence !== 'proven') page.paragraph(grounds.join(' '));

  page.gap();
  printPaths(page, story.slice(0, MOST.paths));
  const more = story.slice(MOST.paths).map(({ resource }) => resource ?? 'a resource');
  if (more.length > 0) page.gap().paragraph(`${enumerate(more, 8)}.`, { lead: 'It also reaches', indent: 2 });
  const fallout = [...new Set(story.flatMap((finding) => finding.fallout.map(formatRef)))];
  if (fallout.length > 0)
    page.gap().paragraph(`${enumerate(fallout)}.`, { lead: 'Changes that only follow from it:', indent: 2 });

  page.gap();
  if (suspects.length > 0) page.line(['Suspects, most likely first:', 'bold']);
  suspects.forEach(({ cause, origin, reason }, i) => {
    page.paragraph(origin && cause === 'missed-unknown' ? `${formatRef(origin)}. ${reason}` : reason, {
      lead: `${i + 1}.`,
      indent: 2,
      hanging: 5,
    });
  });
  if (settle) printGap(page, 'To be sure, add:', settle);
  // Planning and applying again needs no more words than it has above.
  const isTold = advice.commands.some((command) => / apply /.test(command) && situation.commands.includes(command));
  if (!isTold)
    printGap(page, 'To get past it:', {
      what: advice.workaround,
      commands: advice.commands.filter((command) => !situation.commands.includes(command)),
    });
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

/** Each victim's path, without the stops that an earlier one has shown. */
function printPaths(page: Page, story: Finding[]): void {
  const placeOf = ({ place }: Hop) => (place ? formatPlace(place) : '');
  const column = Math.max(0, ...story.flatMap(({ hops }) => hops.map((hop) => placeOf(hop).length)));
  const margin = Math.min(column + 6, 24);
  const shown = new Set<string>();
  for (const { kind, hops, originValues, victimValues, fallout } of story) {
    const isOwn = ({ resource, path }: Contrast) =>
      !fallout.some((ref) => ref.resource === resource && ref.attribute === path[0]);
    const known = hops.findLastIndex(({ name }) => shown.has(name));
    if (shown.size > 0) page.gap();
    hops.forEach((hop, i) => {
      if (i < known) return;
      const isVictim = i === hops.length - 1;
      const role = isVictim ? victimWord({ kind }) : i === 0 ? 'starts here' : '';
      const isRepeat = i === known && !isVictim;
      page.line(
        '  ',
        [column > 0 ? placeOf(hop).padEnd(column + 2) : '', 'dim'],
        [hop.name, isRepeat ? 'dim' : role ? 'bold' : 'reset'],
        [isRepeat ? '   (as above)' : role && `   <- ${role}`, isRepeat ? 'dim' : 'yellow'],
      );
      const values: Contrast[] = isVictim ? victimValues.filter(isOwn) : i === 0 && !isRepeat ? originValues : [];
      for (const contrast of values.slice(0, MOST.values)) {
        for (const line of contrastLines(contrast, hop.name, page.width - margin)) page.line(' '.repeat(margin), line);
      }
      if (values.length > MOST.values)
        page.line(' '.repeat(margin), `and ${count(values.length - MOST.values, 'more value')}`);
      shown.add(hop.name);
    });
  }
}
