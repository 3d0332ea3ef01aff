import { groupRisks, headlineOfRisk, tallyRisks, type RiskGroup } from '../explain/risks.ts';
import { storiesOf, type Story } from '../explain/story.ts';
import { titleOf, versionsOf, victimOf } from '../explain/verdict.ts';
import type { Address } from '../model/address.ts';
import { isElsewhere, type Analysis, type Note, type Section } from '../model/analysis.ts';
import type { Finding } from '../model/finding.ts';
import { formatRef } from '../model/ref.ts';
import { addressed, formatText, listed, say, type Text } from '../model/text.ts';
import { formatSeconds, type Pace } from '../model/timeline.ts';
import { count } from '../model/words.ts';
import { code, commandBlocks, heading, labelled, list, prose, sentences, type Block, type Line } from './document.ts';
import { setbackBlocks } from './setback.ts';
import { storyBlocks } from './story.ts';

/** How many stories are told in full, and how many victims of each. The others are listed. */
export interface Detail {
  stories: number;
  victims: number;
}

const STAND_INS =
  'Values, keys and file names are stand-ins, word by word: equal words were equal in the run, and others were not.';

/** The report, in no format yet. */
export function compose(analysis: Analysis, sections: Section[], detail: Detail): Block[] {
  const { findings } = analysis.overview;
  const stories = storiesOf(analysis.overview);
  const findingsIn = ({ lines }: Story) => lines.map(({ finding }) => finding);
  const about = ({ lead }: Story): Analysis =>
    isElsewhere(lead, analysis.overview) ? { ...analysis, resources: [], edges: [] } : analysis;
  const told = stories.slice(0, detail.stories).flatMap((story) =>
    storyBlocks({
      analysis: about(story),
      sections: new Set(sections),
      story,
      told: findingsIn(story).slice(0, detail.victims),
    }),
  );
  const untold = stories.slice(detail.stories).flatMap(findingsIn);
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
    ...(findings.length > 0 ? analysis.overview.situation.setbacks.flatMap(setbackBlocks) : []),
    ...(analysis.overview.pace ? paceBlocks(analysis.overview.pace) : []),
    ...notes(analysis),
    ...(untold.length > 0 ? [heading(1, count(untold.length, 'more finding')), ...list(untold.map(inOneLine))] : []),
    sentences(
      'Written by Faultline from the files of the run.',
      ...(analysis.overview.standIns ? [STAND_INS] : []),
      ...(analysis.masked.length > 0
        ? ['Words that begin with `masked-` stand for secrets; equal ones stand for equal values.']
        : []),
    ),
  ];
}

const inOneLine = (finding: Finding): Line => [
  { code: finding.resource ?? formatText(victimOf(finding)) },
  ...(finding.origin ? [', from ', { code: formatRef(finding.origin) }] : []),
  ...prose(` (${titleOf(finding)})`),
];

/** A failure of another kind, or a plan with risks, is no clean bill of health. */
export const titleWithoutFindings = ({ overview: { situation }, risks }: Analysis): string =>
  risks.length > 0 ? `${formatText(tallyRisks(groupRisks(risks)))} in this plan` : formatText(situation.title);

function nothingFound(analysis: Analysis): Block[] {
  const { situation, tool, providers, notices, missing } = analysis.overview;
  return [
    heading(1, titleWithoutFindings(analysis)),
    sentences(...situation.sentences),
    ...situation.setbacks.flatMap(setbackBlocks),
    ...(situation.setbacks.length > 0 && situation.commands.length > 0 ? [sentences('Then:')] : []),
    ...commandBlocks(situation.commands),
    ...groupRisks(analysis.risks).flatMap(riskBlocks),
    heading(2, 'Versions'),
    code('text', versionsOf({ tool, providers })),
    ...(notices.length > 0 ? [heading(2, 'Worth seeing, but no finding')] : []),
    ...list(notices.map(({ text }) => prose(text))),
    ...(missing.length > 0 ? [heading(2, 'Not in these files')] : []),
    ...list(missing.map(({ what }) => prose(what))),
  ];
}

function riskBlocks(group: RiskGroup): Block[] {
  const { failing, silent, reason, wayAround } = group;
  const readers = (label: string, addresses: Address[]) =>
    addresses.length > 0 ? [labelled(label, listed(addresses.map(addressed), 8))] : [];
  return [
    heading(2, headlineOfRisk(group)),
    sentences(reason),
    ...readers('Would fail:', failing),
    ...readers('Would keep the old value:', silent),
    labelled('Way around:', wayAround),
  ];
}

const paceBlocks = ({ headline, steps, remarks }: Pace): Block[] => [
  heading(2, 'Where the Time Went'),
  sentences(headline),
  ...list(steps.map(({ seconds, text }) => [`${formatSeconds(seconds)}: `, ...prose(text)])),
  ...remarks.map((remark) => sentences(remark)),
];

/** Numbered as on the graph. */
function notes({ notes, overview }: Analysis): Block[] {
  function subjectOf({ on }: Note): Text {
    if (!('finding' in on)) return [{ ref: on }];
    const finding = overview.findings.find(({ id }) => id === on.finding);
    return finding ? say`the finding at ${victimOf(finding)}` : say`an earlier finding`;
  }
  const items = notes.map((note) => [...prose(say`On ${subjectOf(note)}: `), ...prose(note.text)]);
  return items.length > 0 ? [heading(2, 'Notes from the Reporter'), { is: 'steps', items }] : [];
}
