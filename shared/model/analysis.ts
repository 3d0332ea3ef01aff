import type { Address } from './address.ts';
import type { Format, Gap } from './evidence.ts';
import type { Finding, Notice, Risk, Situation } from './finding.ts';
import type { LogRecord } from './log.ts';
import type { Path } from './path.ts';
import type { Place } from './place.ts';
import type { Action, OutputChange } from './plan.ts';
import type { Hop, Ref } from './ref.ts';
import type { Review } from './review.ts';
import type { Progress, Recorded, Run, Stage } from './run.ts';
import type { Classified, Code, File, Foreign, Id, Name, Ordinal, Time } from './strings.ts';
import { formatText, type Text } from './text.ts';
import type { Pace, Timeline } from './timeline.ts';
import type { Provider, Tool } from './tool.ts';
import type { Value } from './value.ts';

export const ROLES = [
  'the plan',
  'the output of the plan',
  'the output of the apply',
  'the debug log',
  'the previous state',
  'the state before',
  'the state',
  'the state after',
  'the next plan',
] as const;

export interface FileSummary {
  path: File;
  format: Format;
  seems?: Foreign;
  tool?: Tool;
  /** The ids of the runs that it belongs to. */
  runs: Ordinal[];
  gave: (typeof ROLES)[number][];
  problems: Foreign[];
}

export interface RunSummary {
  id: Ordinal;
  /** `default · apply at 14:02, failed` */
  label: Text;
  outcome: Run['outcome'];
  timestamp?: Time;
}

export interface Output extends OutputChange {
  /** As the state has it after the apply. */
  actual?: Value;
}

/** The answer: small enough to send whole. */
export interface Overview {
  name: Foreign;
  /** The run whose values are shown. Findings come from every run in the evidence. */
  run: RunSummary;
  runs: RunSummary[];
  tool: Tool;
  providers: Provider[];
  /** The stages that the evidence speaks of. */
  stages: Stage[];
  situation: Situation;
  findings: Finding[];
  notices: Notice[];
  files: FileSummary[];
  missing: Gap[];
  /** What took so long, if the apply was slow. */
  pace?: Pace;
  outputs: Output[];
  /** Its values are stand-ins, as in a bundle for the public. */
  standIns?: boolean;
}

/** An instance without its values. */
export interface ResourceSummary {
  address: Address;
  /** A deposed object is an entry of its own, beside the instance with the same address. */
  deposed?: Foreign;
  provider: Name;
  action: Action | null;
  progress?: Progress;
  inState: boolean;
  tainted?: boolean;
  drifted?: boolean;
  movedFrom?: Address;
  importing?: boolean;
  reason?: Name;
  forcedBy: Path[];
  declared?: Place;
}

export interface Resource extends ResourceSummary {
  stages: Partial<Record<Stage, Recorded>>;
  /** The saved state against the refreshed one. */
  drift?: { saved: Recorded; refreshed: Recorded };
  /** For the explorer's questions, so no export has them. */
  delays?: Delay[];
}

/** What keeps a planned value unknown, other than an instance: the call of a function, or a `depends_on`. */
export interface Delay {
  /** Empty where it bears on the whole instance. */
  path: Path;
  hop: Hop;
}

/** A known value, an unknown that propagated, an unknown that should have, or ordering alone. */
export const LOOKS = ['known', 'unknown', 'missed', 'order'] as const;
export type Look = (typeof LOOKS)[number];

export interface Edge {
  from: Ref;
  to: Ref;
  look: Look;
  /** The expressions that it stands for, ending with the reader's argument. */
  hops: Hop[];
}

export interface Excerpt {
  file: File;
  firstLine: number;
  text: Code;
}

export interface Note {
  id: Id;
  /** A finding's id, an address, or an address with an attribute. */
  on: { finding: Id } | Ref;
  text: Classified<'note'>;
}

/** A configuration that shows the fault and nothing else. */
export interface Reproduction {
  story: Id;
  /** The one of the story's findings that it shows. Absent in what version 1 stored. */
  finding?: Id;
  files: { path: File; text: Code }[];
  steps: Text[];
  /** What had to be guessed or left out. */
  caveats: Text[];
}

export interface Masked {
  placeholder: Classified<'own'>;
  /** "marked sensitive", "named admin_password", "cloud account id"… */
  reason: Foreign;
}

export interface StandIn {
  real: string;
  standIn: string;
}

/** The parts of a report that can be left out. The verdict and its grounds always stay. */
export const SECTIONS = ['graph', 'values', 'errors', 'log', 'source', 'reproduction', 'triage', 'notes'] as const;
export type Section = (typeof SECTIONS)[number];

/** A masked run that stands without its files: what a bundle and the history hold. Plain JSON. */
export interface Analysis {
  overview: Overview;
  risks: Risk[];
  resources: Resource[];
  edges: Edge[];
  excerpts: Excerpt[];
  reproductions: Reproduction[];
  log: LogRecord[];
  timeline?: Timeline;
  /** Of a plan that has yet to be applied. The history keeps it, and no export does. */
  review?: Review;
  notes: Note[];
  /** Why each placeholder in it stands for a secret. */
  masked: Masked[];
  /** What the export that made it left out. */
  leftOut?: Section[];
}

/** For a list, and for JSON. */
export const flatRun = (run: RunSummary) => ({ ...run, label: formatText(run.label) });

/** Whether a finding is another unit's, so that the resources and edges at hand say nothing about it. */
export const isElsewhere = ({ unit }: Finding, { tool }: Pick<Overview, 'tool'>): boolean =>
  unit !== undefined && unit !== tool.directory;
