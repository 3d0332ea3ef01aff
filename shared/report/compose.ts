import { titleOf, versionsOf, victimOf } from '../explain/verdict.ts';
import type { Analysis, Note } from '../model/analysis.ts';
import { groupBy } from '../model/collections.ts';
import { formatRef, type Finding } from '../model/finding.ts';
import { count } from '../model/words.ts';
import { code, heading, list, prose, sentences, type Block, type Line } from './document.ts';
import type { Section } from './options.ts';
import { storyBlocks } from './story.ts';

/** How many stories are told in full, and how many victims of each. The others are listed. */
export interface Detail {
  stories: number;
  victims: number;
}

/** The report, in no format yet. */
export function compose(analysis: Analysis, sections: Section[], detail: Detail): Block[] {
  const { findings } = analysis.overview;
  const stories = [...groupBy(findings, ({ story }) => story).values()];
  const told = stories.slice(0, detail.stories).flatMap(([first, ...others]) => {
    if (!first) return [];
    const all = [first, ...others];
    return storyBlocks({
      analysis,
      sections: new Set(sections),
      first,
      findings: all,
      told: all.slice(0, detail.victims),
    });
  });
  const untold = stories.slice(detail.stories).flat();
  return [
    ...(findings.length === 0 ? nothingFound(analysis) : []),
    ...(stories.length > 1
      ? [
          sentences(
            `This run has ${stories.length} separate faults. Each has its own title below and makes an issue of its own.`,
          ),
        ]
      : []),
    ...told,
    ...notes(analysis),
    ...(untold.length > 0 ? [heading(1, count(untold.length, 'more finding')), ...list(untold.map(inOneLine))] : []),
    sentences(
      'Written by Faultline from the files of the run.',
      ...(analysis.masked.length > 0
        ? ['Words that begin with `masked-` stand for secrets; equal ones stand for equal values.']
        : []),
    ),
  ];
}

const inOneLine = (finding: Finding): Line => [
  { code: finding.resource ?? victimOf(finding) },
  ...(finding.origin ? [', from ', { code: formatRef(finding.origin) }] : []),
  ...prose(` (${titleOf(finding)})`),
];

function nothingFound({ overview: { situation, tool, providers, notices, missing, files } }: Analysis): Block[] {
  return [
    heading(1, 'No inconsistency found'),
    sentences(
      `Faultline read ${count(files.length, 'file')} and found no fault in them to report.`,
      ...situation.sentences,
    ),
    code('text', versionsOf({ tool, providers })),
    ...(notices.length > 0 ? [heading(2, 'Worth seeing, but no finding')] : []),
    ...list(notices.map(({ text }) => prose(text))),
    ...(missing.length > 0 ? [heading(2, 'Not in these files')] : []),
    ...list(missing.map(({ what }) => prose(what))),
  ];
}

/** Numbered as on the graph. */
function notes({ notes, overview }: Analysis): Block[] {
  function subjectOf({ on }: Note): string {
    if (!('finding' in on)) return formatRef(on);
    const finding = overview.findings.find(({ id }) => id === on.finding);
    return finding ? `the finding at ${victimOf(finding)}` : 'an earlier finding';
  }
  const items = notes.map((note) => prose(`On ${subjectOf(note)}: ${note.text}`));
  return items.length > 0 ? [heading(2, 'Notes from the Reporter'), { is: 'steps', items }] : [];
}
