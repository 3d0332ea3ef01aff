import {
  blameOf,
  duplicateKey,
  expectedOf,
  replyOf,
  subjectOf,
  titleOf,
  versionsOf,
  victimOf,
} from '../explain/verdict.ts';
import { CONFIDENCE_WORDS, KIND_WORDS } from '../explain/wording.ts';
import { sourceOf } from '../graph/source.ts';
import { typeOf } from '../model/address.ts';
import type { Analysis } from '../model/analysis.ts';
import { formatRef, type Finding, type Kind } from '../model/finding.ts';
import { count } from '../model/words.ts';
import { code, heading, labelled, list, paragraph, prose, sentences, type Block, type Line } from './document.ts';
import { contrastBlocks, errorBlocks, hopLines, logBlocks, planText } from './evidence.ts';
import { covers } from './excerpts.ts';
import { surroundingsOf } from './narrow.ts';
import type { Section } from './options.ts';
import { onFaultLine, withCauses } from './scope.ts';
import { formOf, newIssueUrl, searchUrl, type Field } from './trackers.ts';

/** The findings of one origin. */
export interface Story {
  analysis: Analysis;
  sections: Set<Section>;
  first: Finding;
  findings: Finding[];
  /** Those that are told in full. */
  told: Finding[];
}

const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];
const SHOWS_AT: Partial<Record<Kind, string>> = { 'stale-value': 'Left behind at', 'perpetual-diff': 'Comes back at' };
const LEFT_OUT = sentences('Left out of this report.');

/** One issue, under the headings of its tracker's form. */
export function storyBlocks(story: Story): Block[] {
  const { first, analysis, sections } = story;
  const form = formOf(first.advice.tracker);
  const fields: Record<Field, Block[]> = {
    versions: [code('text', versionsOf(analysis.overview))],
    affected: affected(story),
    expected: [sentences(expectedOf(first))],
    actual: [...actual(story), ...(form.error ? [] : error(story))],
    error: error(story),
    configuration: configuration(story),
    steps: steps(story),
    log: log(story),
    context: [...context(story), ...(form.references ? [] : references(story))],
    references: references(story),
  };
  return [
    heading(1, titleOf(first)),
    sentences(first.headline),
    labelled(`Confidence: ${CONFIDENCE_WORDS[first.confidence]}.`, blameOf(first, analysis.overview.tool)),
    whereTo(first),
    ...(Object.entries(form) as [Field, string][]).flatMap(([field, title]): Block[] =>
      fields[field].length > 0 ? [{ is: 'heading', level: 2, line: [title] }, ...fields[field]] : [],
    ),
    ...(sections.has('triage') ? triage(story) : []),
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

function affected({ first: { origin }, findings }: Story): Block[] {
  const start = origin ? [typeOf(origin.resource)] : [];
  const types = distinct([...start, ...findings.flatMap(({ resource }) => (resource ? [typeOf(resource)] : []))]);
  return list(
    types.map((type) => [
      { code: type },
      !origin ? '' : start.includes(type) ? ' (starts here)' : ' (only suffers from it)',
    ]),
  );
}

function actual({ analysis, sections, first, findings, told }: Story): Block[] {
  const { resource } = sourceOf(analysis);
  const involved = withCauses(told.flatMap(onFaultLine), surroundingsOf(analysis));
  const plan = planText(involved.flatMap((address) => resource(address) ?? []));
  const others = findings.slice(told.length);
  const fallout = distinct(told.flatMap((finding) => finding.fallout.map(formatRef)));
  return [
    ...(sections.has('graph') ? [{ is: 'graph', story: first.story } as const] : []),
    ...contrastBlocks('Set off by', first.triggers),
    ...contrastBlocks('Starts at', first.originValues),
    ...told.flatMap((finding): Block[] => [
      heading(3, `${victimOf(finding)}: ${KIND_WORDS[finding.kind]}`),
      ...(finding.hops.length > 1 || finding.hops[0]?.place
        ? [{ is: 'steps', items: hopLines(finding) } as const]
        : []),
      ...contrastBlocks(SHOWS_AT[finding.kind] ?? 'Fails at', finding.victimValues),
    ]),
    ...(others.length > 0 ? [heading(3, `${count(others.length, 'more resource')} with the same origin`)] : []),
    ...list(
      others.map((finding) => [{ code: finding.resource ?? victimOf(finding) }, `: ${KIND_WORDS[finding.kind]}`]),
    ),
    ...(fallout.length > 0
      ? [sentences('These changes merely follow from it:'), ...list(fallout.map((ref) => [{ code: ref }]))]
      : []),
    ...(plan ? [heading(3, 'The plan for these resources'), code('text', plan)] : []),
  ];
}

function error({ sections, told }: Story): Block[] {
  if (!sections.has('errors')) return [LEFT_OUT];
  const blocks = errorBlocks(told);
  return blocks.length > 0 ? blocks : [sentences('The evidence holds no error message for this.')];
}

function log({ analysis, sections, told }: Story): Block[] {
  if (!sections.has('log')) return [LEFT_OUT];
  const blocks = logBlocks(told);
  if (blocks.length > 0) return blocks;
  const hasLog = analysis.overview.files.some(({ format }) => format === 'debug-log');
  return [
    sentences(hasLog ? 'A debug log was read, and no line of it bears on this.' : 'No debug log was kept of this run.'),
  ];
}

const reproductionOf = ({ analysis, first }: Story) =>
  analysis.reproductions.find(({ story }) => story === first.story);

function configuration(story: Story): Block[] {
  const reproduction = reproductionOf(story);
  if (reproduction) {
    return [
      ...reproduction.files.flatMap(({ path, text }) => [paragraph({ code: path }), code('hcl', text)]),
      ...list(reproduction.caveats.map(prose)),
    ];
  }
  const { analysis, sections, told } = story;
  const { resource } = sourceOf(analysis);
  const places = told.flatMap((finding) => [
    ...finding.hops.map(({ place }) => place),
    ...onFaultLine(finding).map((address) => resource(address)?.declared),
  ]);
  const excerpts = analysis.excerpts.filter((excerpt) => places.some((place) => covers(excerpt, place)));
  if (excerpts.length === 0)
    return [sections.has('source') ? sentences('The configuration was not among the files.') : LEFT_OUT];
  return excerpts.flatMap(({ file, firstLine, text }) => [
    paragraph({ code: `${file}:${firstLine}` }),
    code('hcl', text),
  ]);
}

function steps(story: Story): Block[] {
  const known = reproductionOf(story)?.steps;
  return known
    ? [{ is: 'steps', items: known.map(prose) }]
    : [
        sentences(
          'Plan and apply the change that is described here. This report has no configuration that runs by itself.',
        ),
      ];
}

function context({ analysis, first, told }: Story): Block[] {
  const { advice, confidence, suspects, settle } = first;
  const { files, tool } = analysis.overview;
  const suspected = suspects.map(({ origin, reason }) => prose(origin ? `${formatRef(origin)}: ${reason}` : reason));
  const read = distinct(files.flatMap(({ gave }) => gave));
  return [
    heading(3, `Why this is ${CONFIDENCE_WORDS[confidence]}`),
    ...list(distinct(told.flatMap(({ grounds }) => grounds)).map(prose)),
    ...(read.length > 0
      ? [labelled('Evidence:', `${read.join('; ')}.${tool.terragrunt ? ' It was run through Terragrunt.' : ''}`)]
      : []),
    ...(suspected.length > 0
      ? [heading(3, 'Suspects, most likely first'), { is: 'steps', items: suspected } as const]
      : []),
    ...(settle ? [labelled('What would settle it:', settle.what), ...commands(settle.commands)] : []),
    ...(advice.fix ? [heading(3, 'Suggested fix'), sentences(advice.fix)] : []),
    heading(3, 'Workaround'),
    sentences(advice.workaround),
    ...commands(advice.commands),
    ...(advice.prevention ? [labelled('To prevent it:', advice.prevention)] : []),
  ];
}

const commands = (lines: string[]): Block[] => (lines.length > 0 ? [code('console', lines.join('\n'))] : []);

function references({ first: { advice } }: Story): Block[] {
  const { urls = [], fixedIn } = advice.knownIssue ?? {};
  return [
    ...(urls.length > 0 ? [sentences('Earlier reports of the same fault:')] : []),
    ...list(urls.map((url): Line => [{ link: url, text: url }])),
    ...(fixedIn ? [labelled('Fixed in:', fixedIn)] : []),
  ];
}

const triage = ({ analysis, first }: Story): Block[] => [
  heading(2, 'For Triage'),
  paragraph({ strong: 'Key for duplicates:' }, ' ', { code: duplicateKey(first) }),
  sentences('A reply to paste:'),
  { is: 'quote', line: prose(replyOf(first, analysis.overview.tool)) },
];
