import type { Story } from '../explain/story.ts';
import { duplicateKey, expectedOf, replyOf, subjectOf, titleOf, versionsOf, victimOf } from '../explain/verdict.ts';
import { CONFIDENCE_WORDS, KIND_WORDS } from '../explain/wording.ts';
import { sourceOf } from '../graph/source.ts';
import { typeOf } from '../model/address.ts';
import type { Analysis, Section } from '../model/analysis.ts';
import { failsPlan, type Finding, type Kind } from '../model/finding.ts';
import { formatRef } from '../model/ref.ts';
import { formatText, joinTexts, say, those } from '../model/text.ts';
import { count } from '../model/words.ts';
import {
  code,
  commandBlocks,
  editBlocks,
  heading,
  labelled,
  list,
  paragraph,
  prose,
  sentences,
  type Block,
  type Line,
} from './document.ts';
import { contrastBlocks, errorBlocks, logBlocks, planText, stopLines } from './evidence.ts';
import { covering } from './excerpts.ts';
import { surroundingsOf } from './narrow.ts';
import { onFaultLine, withCauses } from './scope.ts';
import { formOf, newIssueUrl, searchUrl, type Field } from './trackers.ts';

/** A story, with what the report may show of it. */
interface Telling {
  analysis: Analysis;
  sections: Set<Section>;
  story: Story;
  /** The findings that are told in full. */
  told: Finding[];
}

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];
const SHOWS_AT: Partial<Record<Kind, string>> = { 'stale-value': 'Left behind at', 'perpetual-diff': 'Comes back at' };
const STAND_INS = say`Its literals are stand-ins. Where the provider accepts only certain words, put one of those back.`;
const LEFT_OUT = sentences('Left out of this report.');

/** One issue, under the headings of its tracker's form. */
export function storyBlocks(telling: Telling): Block[] {
  const { story, analysis, sections } = telling;
  const { lead, headline, confidence, blame, acquittal, advice } = story;
  const form = formOf(advice.tracker);
  const fields: Record<Field, Block[]> = {
    versions: [code('text', versionsOf(analysis.overview))],
    affected: affected(telling),
    expected: [sentences(expectedOf(lead))],
    actual: [...actual(telling), ...(form.error ? [] : error(telling))],
    error: error(telling),
    configuration: configuration(telling),
    steps: steps(telling),
    log: log(telling),
    context: [...context(telling), ...(form.references ? [] : references(telling))],
    references: references(telling),
  };
  return [
    heading(1, titleOf(lead)),
    sentences(headline),
    labelled(`Confidence: ${CONFIDENCE_WORDS[confidence]}.`, joinTexts(those(blame, acquittal))),
    whereTo(lead),
    ...(Object.entries(form) as [Field, string][]).flatMap(([field, title]): Block[] =>
      fields[field].length > 0 ? [{ is: 'heading', level: 2, line: [title] }, ...fields[field]] : [],
    ),
    ...(sections.has('triage') ? triage(telling) : []),
  ];
}

function whereTo(finding: Finding): Block {
  const { tracker, blame } = finding.advice;
  if (!tracker) {
    return sentences(
      blame === 'configuration'
        ? 'There is nothing to report to a tracker.'
        : 'The evidence does not say which tracker should get this report.',
    );
  }
  const words = Object.values(subjectOf(finding)).filter(Boolean);
  return paragraph(
    { strong: 'Tracker:' },
    ' ',
    { code: tracker },
    '. First ',
    { link: searchUrl(tracker, words), text: 'search for duplicates' },
    ', then ',
    { link: newIssueUrl(tracker), text: 'open a new issue' },
    '.',
  );
}

function affected({
  story: {
    lead: { origin },
    lines,
  },
}: Telling): Block[] {
  const start = origin ? [typeOf(origin.resource)] : [];
  const types = distinct([
    ...start,
    ...lines.flatMap(({ finding: { resource } }) => (resource ? [typeOf(resource)] : [])),
  ]);
  return list(
    types.map((type) => [
      { code: type },
      !origin ? '' : start.includes(type) ? ' (starts here)' : ' (only suffers from it)',
    ]),
  );
}

function actual({ analysis, sections, story, told }: Telling): Block[] {
  const { resource } = sourceOf(analysis);
  const involved = withCauses(told.flatMap(onFaultLine), surroundingsOf(analysis));
  const plan = planText(involved.flatMap((address) => resource(address) ?? []));
  const others = story.lines.slice(told.length).map(({ finding }) => finding);
  const fallout = story.fallout.map(formatRef);
  return [
    ...(sections.has('graph') ? [{ is: 'graph', story: story.id } as const] : []),
    ...contrastBlocks('Set off by', story.triggers),
    ...contrastBlocks('Starts at', story.lead.originValues),
    ...story.lines
      .slice(0, told.length)
      .flatMap(({ finding, stops }): Block[] => [
        heading(3, say`${victimOf(finding)}: ${KIND_WORDS[finding.kind]}`),
        ...(finding.hops.length > 1 || finding.hops[0]?.place
          ? [{ is: 'steps', items: stopLines(stops) } as const]
          : []),
        ...contrastBlocks(SHOWS_AT[finding.kind] ?? 'Fails at', finding.victimValues),
      ]),
    ...(others.length > 0 ? [heading(3, `${count(others.length, 'more resource')} with the same origin`)] : []),
    ...list(
      others.map((finding) => [
        { code: finding.resource ?? formatText(victimOf(finding)) },
        `: ${KIND_WORDS[finding.kind]}`,
      ]),
    ),
    ...(fallout.length > 0
      ? [sentences('These changes merely follow from it:'), ...list(fallout.map((ref) => [{ code: ref }]))]
      : []),
    ...(plan ? [heading(3, 'The plan for these resources'), code('text', plan)] : []),
  ];
}

function error({ sections, told }: Telling): Block[] {
  if (!sections.has('errors')) return [LEFT_OUT];
  const blocks = errorBlocks(told);
  return blocks.length > 0 ? blocks : [sentences('The evidence holds no error message for this.')];
}

function log({ analysis, sections, told }: Telling): Block[] {
  if (!sections.has('log')) return [LEFT_OUT];
  const blocks = logBlocks(told);
  if (blocks.length > 0) return blocks;
  const hasLog = analysis.overview.files.some(({ format }) => format === 'debug-log');
  return [
    sentences(hasLog ? 'A debug log was read, and no line of it bears on this.' : 'No debug log was kept of this run.'),
  ];
}

const reproductionOf = ({ analysis, story: { id } }: Telling) =>
  analysis.reproductions.find(({ story }) => story === id);

function configuration(telling: Telling): Block[] {
  const reproduction = reproductionOf(telling);
  if (reproduction) {
    return [
      ...reproduction.files.flatMap(({ path, text }) => [paragraph({ code: path }), code('hcl', text)]),
      ...list([...reproduction.caveats, ...those(telling.analysis.overview.standIns && STAND_INS)].map(prose)),
    ];
  }
  const { analysis, sections, told } = telling;
  const { resource } = sourceOf(analysis);
  const places = told.flatMap((finding) => [
    ...finding.hops.map(({ place }) => place),
    ...onFaultLine(finding).map((address) => resource(address)?.declared),
  ]);
  const excerpts = covering(analysis.excerpts, places);
  if (excerpts.length === 0)
    return [sections.has('source') ? sentences('The configuration was not among the files.') : LEFT_OUT];
  return excerpts.flatMap(({ file, firstLine, text }) => [
    paragraph({ code: `${file}:${firstLine}` }),
    code('hcl', text),
  ]);
}

function steps(telling: Telling): Block[] {
  if (failsPlan(telling.story.lead)) return [sentences('Make a plan of the configuration.')];
  const known = reproductionOf(telling)?.steps;
  return known
    ? [{ is: 'steps', items: known.map(prose) }]
    : [
        sentences(
          'Plan and apply the change that is described here. This report has no configuration that runs by itself.',
        ),
      ];
}

function context({ analysis, story }: Telling): Block[] {
  const { advice, confidence, grounds, suspects, settle } = story;
  const { files, tool } = analysis.overview;
  const suspected = suspects.map(prose);
  const read = distinct(files.flatMap(({ gave }) => gave));
  return [
    heading(3, `Why this is ${CONFIDENCE_WORDS[confidence]}`),
    ...list(grounds.map(prose)),
    ...(read.length > 0
      ? [labelled('Evidence:', `${read.join('; ')}.${tool.terragrunt ? ' It was run through Terragrunt.' : ''}`)]
      : []),
    ...(suspected.length > 0
      ? [heading(3, 'Suspects, most likely first'), { is: 'steps', items: suspected } as const]
      : []),
    ...(settle ? [labelled('What would settle it:', settle.what), ...commandBlocks(settle.commands)] : []),
    ...(advice.fix ? [heading(3, 'Suggested fix'), sentences(advice.fix)] : []),
    heading(3, 'Workaround'),
    sentences(advice.workaround),
    ...(advice.edits ?? []).flatMap(editBlocks),
    ...(advice.alternative ? [labelled('Otherwise:', advice.alternative)] : []),
    ...commandBlocks(advice.commands),
    ...(advice.prevention ? [labelled('To prevent it:', advice.prevention)] : []),
  ];
}

function references({ story: { advice } }: Telling): Block[] {
  const { urls = [], fixedIn } = advice.knownIssue ?? {};
  return [
    ...(urls.length > 0 ? [sentences('Earlier reports of the same fault:')] : []),
    ...list(urls.map((url): Line => [{ link: url, text: url }])),
    ...(fixedIn ? [labelled('Fixed in:', fixedIn)] : []),
  ];
}

const triage = ({ story }: Telling): Block[] => [
  heading(2, 'For Triage'),
  paragraph({ strong: 'Key for duplicates:' }, ' ', { code: duplicateKey(story.lead) }),
  sentences('A reply to paste:'),
  { is: 'quote', line: prose(replyOf(story)) },
];
