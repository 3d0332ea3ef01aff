// What version 1 of bundles and of the history stored, brought to today's model. Only the fields that differ are named.
import { ADDRESS_PATTERN, parseAddress } from './address.ts';
import type { Analysis, Edge, Note, Overview, Reproduction, RunSummary } from './analysis.ts';
import { DEEDS, type Command } from './command.ts';
import type { Gap } from './evidence.ts';
import type { Advice, Finding, Notice, Risk, Situation, Suspect } from './finding.ts';
import { parsePath } from './path.ts';
import type { Place } from './place.ts';
import { META, NAMED, type Hop, type Ref } from './ref.ts';
import { say, type Text } from './text.ts';

/** Of the analysis, wherever it is stored. Raised whenever an older Faultline would misread it. */
export const VERSION = 2;

type Was<Now, Fields> = Omit<Now, keyof Fields> & Fields;
export interface RefV1 {
  resource: string;
  attribute: string | null;
}
interface HopV1 {
  name: string;
  place?: Place;
  expression?: string;
}
interface GapV1 {
  what: string;
  commands: string[];
}
type RunV1 = Was<RunSummary, { label: string }>;
type NoteV1 = Was<Note, { on: { finding: string } | RefV1 }>;
type EdgeV1 = Was<Edge, { from: RefV1; to: RefV1; hops: HopV1[] }>;
type AdviceV1 = Was<Advice, { workaround: string; commands: string[]; prevention?: string; fix?: string }>;
type FindingV1 = Was<
  Finding,
  {
    attributes: string[];
    origin: RefV1 | null;
    headline: string;
    grounds: string[];
    hops: HopV1[];
    fallout: RefV1[];
    suspects: Was<Suspect, { origin: RefV1 | null; reason: string }>[];
    settle?: GapV1;
    advice: AdviceV1;
  }
>;
type OverviewV1 = Was<
  Overview,
  {
    run: RunV1;
    runs: RunV1[];
    situation: Was<Omit<Situation, 'setbacks'>, { title: string; sentences: string[]; commands: string[] }>;
    findings: FindingV1[];
    notices: Was<Notice, { kind: Notice['kind'] | 'error'; attributes: string[]; text: string }>[];
    missing: GapV1[];
  }
>;
/** All but the resources, which have not changed, and the edges. */
export type Head = Omit<Analysis, 'resources' | 'edges'>;
export type HeadV1 = Was<
  Head,
  {
    overview: OverviewV1;
    risks: Was<Omit<Risk, 'likely'>, { origin: RefV1; reason: string; wayAround: string }>[];
    reproductions: Was<Reproduction, { steps: string[]; caveats: string[] }>[];
    notes: NoteV1[];
  }
>;

/** There is no telling any more which words were ours. */
const upgradeText = (foreign: string): Text => [{ foreign }];
export const upgradeRef = ({ resource, attribute }: RefV1): Ref => ({ resource, path: parsePath(attribute) });
const upgradeRun = (run: RunV1): RunSummary => ({ ...run, label: upgradeText(run.label) });
export const upgradeNote = ({ on, ...note }: NoteV1): Note => ({ ...note, on: 'finding' in on ? on : upgradeRef(on) });

function upgradeCommand(line: string): Command {
  const words = (line.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? []).map((word) =>
    word === '>' ? say`>` : upgradeText(word.replace(/'([^']*)'|\\(')/g, '$1$2')),
  );
  return { does: DEEDS.find((deed) => line.split(' ')[1] === deed) ?? 'other', words };
}

const upgradeGap = ({ what, commands }: GapV1): Gap => ({
  what: upgradeText(what),
  commands: commands.map(upgradeCommand),
});

const HOP = new RegExp(String.raw`^(${ADDRESS_PATTERN})\.?(.*)$`, 'su');

function upgradeHop({ name, ...written }: HopV1): Hop {
  const [, resource = '', attribute = ''] = HOP.exec(name) ?? [];
  const parts = parseAddress(resource);
  const is = NAMED.find((word) => word === parts?.type);
  const meta = META.find((word) => word === attribute);
  if (!parts) return { ...written, is: 'call', module: [], name: '' };
  if (is) return { ...written, is, module: parts.module, name: parts.name };
  return meta
    ? { ...written, is: 'meta', block: resource, name: meta }
    : { ...written, is: 'attribute', ref: upgradeRef({ resource, attribute }) };
}

export const upgradeEdge = ({ from, to, hops, look }: EdgeV1): Edge => ({
  from: upgradeRef(from),
  to: upgradeRef(to),
  look,
  hops: hops.map(upgradeHop),
});

const upgradeAdvice = ({ workaround, commands, prevention, fix, ...advice }: AdviceV1): Advice => ({
  ...advice,
  workaround: upgradeText(workaround),
  commands: commands.map(upgradeCommand),
  prevention: prevention ? upgradeText(prevention) : undefined,
  fix: fix ? upgradeText(fix) : undefined,
});

const upgradeFinding = (finding: FindingV1): Finding => ({
  ...finding,
  attributes: finding.attributes.map(parsePath),
  origin: finding.origin && upgradeRef(finding.origin),
  headline: upgradeText(finding.headline),
  grounds: finding.grounds.map(upgradeText),
  hops: finding.hops.map(upgradeHop),
  fallout: finding.fallout.map(upgradeRef),
  suspects: finding.suspects.map(({ cause, origin, reason }) => ({
    cause,
    origin: origin && upgradeRef(origin),
    reason: upgradeText(reason),
  })),
  settle: finding.settle && upgradeGap(finding.settle),
  advice: upgradeAdvice(finding.advice),
});

const upgradeOverview = ({ run, runs, situation, findings, notices, missing, ...overview }: OverviewV1): Overview => ({
  ...overview,
  run: upgradeRun(run),
  runs: runs.map(upgradeRun),
  situation: {
    ...situation,
    title: upgradeText(situation.title),
    sentences: situation.sentences.map(upgradeText),
    setbacks: notices
      .filter(({ kind }) => kind === 'error')
      .map(({ resource, text }) => ({
        is: 'other',
        resources: resource === null ? [] : [resource],
        headline: upgradeText(text),
        blocked: [],
        advice: [],
        commands: [],
      })),
    commands: situation.commands.map(upgradeCommand),
  },
  findings: findings.map(upgradeFinding),
  notices: notices.flatMap(({ kind, attributes, text, ...notice }) =>
    kind === 'error' ? [] : { ...notice, kind, attributes: attributes.map(parsePath), text: upgradeText(text) },
  ),
  missing: missing.map(upgradeGap),
});

export const upgradeHead = ({ overview, risks, reproductions, notes, ...head }: HeadV1): Head => ({
  ...head,
  overview: upgradeOverview(overview),
  risks: risks.map((risk) => ({
    ...risk,
    origin: upgradeRef(risk.origin),
    likely: true,
    reason: upgradeText(risk.reason),
    wayAround: upgradeText(risk.wayAround),
  })),
  reproductions: reproductions.map((one) => ({
    ...one,
    steps: one.steps.map(upgradeText),
    caveats: one.caveats.map(upgradeText),
  })),
  notes: notes.map(upgradeNote),
});

export type AnalysisV1 = HeadV1 & Pick<Analysis, 'resources'> & { edges: EdgeV1[] };

export const upgrade = ({ resources, edges, ...head }: AnalysisV1): Analysis => ({
  ...upgradeHead(head),
  resources,
  edges: edges.map(upgradeEdge),
});
