import type { Address } from './address.ts';
import type { Command } from './command.ts';
import type { FAILURES } from './failure.ts';
import type { Gap } from './evidence.ts';
import type { Exchange } from './log.ts';
import type { Path } from './path.ts';
import type { Place } from './place.ts';
import type { Hop, Ref } from './ref.ts';
import type { Stage } from './run.ts';
import type { Code, File, Foreign, Id, Name, Ordinal, Url, Version } from './strings.ts';
import type { Text } from './text.ts';
import type { Provider } from './tool.ts';
import type { Value } from './value.ts';

/** Why no plan could be made. */
const PLAN_KINDS = ['invalid-instances', 'cycle', 'prevented-destroy'] as const;
type PlanKind = (typeof PLAN_KINDS)[number];
export const failsPlan = ({ kind }: { kind: Kind }): boolean => PLAN_KINDS.some((one) => one === kind);

export const KINDS = [
  'inconsistent-plan',
  'inconsistent-result',
  'invalid-plan',
  'perpetual-diff',
  'stale-value',
  ...PLAN_KINDS,
] as const;
export type Kind = (typeof KINDS)[number];

/** Of a plan that fails, beside `deferred-read` and `impure-input`. */
const PLAN_CAUSES = [
  'unknown-input',
  'sensitive-input',
  'circular-reference',
  'replacement-order',
  'forced-replacement',
  'address-change',
] as const;

export const CAUSES = [
  'missed-unknown',
  'unknown-block',
  'impure-input',
  'contested',
  'deferred-read',
  'unstable-replan',
  'ignore-changes',
  'provider-result',
  'read-after-write',
  'unknown-after-apply',
  'plan-overrides-config',
  'reordered',
  'normalized',
  'not-persisted',
  'provider-config',
  'environment',
  'sensitivity',
  'core-bug',
  ...PLAN_CAUSES,
] as const;
export type Cause = (typeof CAUSES)[number];

/** Of a plan that contradicts its configuration, its apply or the next plan. */
export type ContradictionKind = Exclude<Kind, PlanKind>;
export type ContradictionCause = Exclude<Cause, (typeof PLAN_CAUSES)[number]>;

export const CONFIDENCES = ['proven', 'likely', 'undetermined'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/** One attribute at two stages. */
export interface Contrast {
  resource: Address | null;
  path: Path;
  from: { stage: Stage | 'configured'; value: Value };
  to: { stage: Stage | 'configured'; value: Value };
}

export interface Suspect {
  cause: Cause;
  origin: Ref | null;
  reason: Text;
}

/** Text quoted from the evidence. */
export interface Quote {
  place: Place;
  text: Foreign;
}

/** Lines of the configuration, and what to write in their place. Either may be empty. */
export interface Edit {
  place: Place;
  before: Code;
  after: Code;
}

export const BLAMES = ['provider', 'core', 'configuration'] as const;

export interface Advice {
  /** Whose bug it is; null while that is open. */
  blame: (typeof BLAMES)[number] | null;
  /** The provider at fault. */
  provider?: Provider;
  /** The GitHub `owner/name` that should get the report. None for a mistake in the configuration. */
  tracker?: Name;
  workaround: Text;
  commands: Command[];
  /** The change to the configuration that deals with it, at lines that the user owns. All belong together. */
  edits?: Edit[];
  /** The second choice. Where there is one, `commands` carry it out. */
  alternative?: Text;
  /** How to keep it from coming back. */
  prevention?: Text;
  /** What the developer would change. */
  fix?: Text;
  knownIssue?: { urls: Url[]; fixedIn?: Version };
}

/** One victim, one kind, one cause, one origin. Its sentences name attributes and never quote their values. */
export interface Finding {
  /** The same for the same victim, cause and origin, whenever it is found. */
  id: Id;
  /** Shared by the findings of one origin, which are shown as one story. */
  story: Id;
  /** The Terragrunt unit, unless that is what was opened. */
  unit?: File;
  /** With a unit: its run. Another unit may have the same addresses, and other values under them. */
  run?: Ordinal;
  /** It is of another run of the same root than the one that is shown. */
  elsewhere?: boolean;
  kind: Kind;
  resource: Address | null;
  attributes: Path[];
  cause: Cause | null;
  confidence: Confidence;
  origin: Ref | null;

  /** One plain sentence that tells the story. */
  headline: Text;
  /** The evidence for the verdict, a sentence each. */
  grounds: Text[];
  /** The fault line, origin first and victim last; the victim alone when nothing is upstream. */
  hops: Hop[];
  /** The members of a loop, each depending on the next; `hops` then goes round it. */
  cycle?: Address[];
  /** The position among `hops` of the one to cut. */
  cut?: number;
  /** The planned changes of the origin that set it off. */
  triggers: Contrast[];
  originValues: Contrast[];
  victimValues: Contrast[];
  /** Changes that merely follow from this one. */
  fallout: Ref[];
  /** Most likely first. */
  suspects: Suspect[];
  /** The one file or command that would make it certain. */
  settle?: Gap;
  /** The victim's provider, which Terraform's message blames. */
  accused?: Provider;
  errors: Quote[];
  /** The log records that bear on it. */
  log: Quote[];
  exchanges: Exchange[];
  advice: Advice;
}

export const NOTICES = ['tolerated', 'unplanned-change', 'drift', 'evidence'] as const;

/** Worth seeing, but no finding. */
export interface Notice {
  kind: (typeof NOTICES)[number];
  resource: Address | null;
  attributes: Path[];
  text: Text;
  place?: Place;
}

/** An attribute that a plan holds as known and its apply may change. */
export interface Risk {
  origin: Ref;
  /** More than the attribute's name speaks for it. */
  likely: boolean;
  /** The readers that would fail, then those that would go stale. */
  victims: Address[];
  silent: Address[];
  reason: Text;
  wayAround: Text;
}

/** An error that is no finding, or several that have one cause. */
export interface Setback {
  is: (typeof FAILURES)[number] | 'other';
  resources: Address[];
  /** A line that the user owns. */
  place?: Place;
  /** What failed, and why. */
  headline: Text;
  /** What the provider, the script or the condition said. */
  message?: Foreign;
  /** The changes that never started because of it. */
  blocked: Address[];
  advice: Text;
  edits?: Edit[];
  /** To be typed only in the case that `advice` names. */
  commands: Command[];
}

export const TONES = ['harm', 'failed', 'attention', 'calm'] as const;

/** The state of things after the run, and what to type next. */
export interface Situation {
  /** `APPLY STOPPED`, `DO NOT APPLY THE NEW PLAN`… in sentence case. */
  title: Text;
  tone: (typeof TONES)[number];
  sentences: Text[];
  setbacks: Setback[];
  /** What to type once the setbacks are dealt with. */
  commands: Command[];
  finished: Address[];
  failed: Address[];
  notStarted: Address[];
  destroyed: Address[];
  tainted: Address[];
  untracked: Address[];
}
