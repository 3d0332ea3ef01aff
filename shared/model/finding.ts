import type { Address } from './address.ts';
import type { Gap } from './evidence.ts';
import type { Exchange } from './log.ts';
import type { Path } from './path.ts';
import type { Hop, Place } from './place.ts';
import type { Stage } from './run.ts';
import type { Provider } from './tool.ts';
import type { Value } from './value.ts';

export const KINDS = [
  'inconsistent-plan',
  'inconsistent-result',
  'invalid-plan',
  'perpetual-diff',
  'stale-value',
] as const;
export type Kind = (typeof KINDS)[number];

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
] as const;
export type Cause = (typeof CAUSES)[number];

export const CONFIDENCES = ['proven', 'likely', 'undetermined'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export interface AttributeRef {
  resource: Address;
  /** A formatted path; null for the instance as a whole. */
  attribute: string | null;
}

export const formatRef = ({ resource, attribute }: AttributeRef): string =>
  attribute ? `${resource}${attribute.startsWith('[') ? '' : '.'}${attribute}` : resource;

/** One attribute at two stages. */
export interface Contrast {
  resource: Address | null;
  path: Path;
  from: { stage: Stage | 'configured'; value: Value };
  to: { stage: Stage | 'configured'; value: Value };
}

export interface Suspect {
  cause: Cause;
  origin: AttributeRef | null;
  reason: string;
}

/** Text quoted from the evidence. */
export interface Quote {
  place: Place;
  text: string;
}

export interface Advice {
  /** Whose bug it is; null while that is open. */
  blame: 'provider' | 'core' | 'configuration' | null;
  /** The provider at fault. */
  provider?: Provider;
  /** The GitHub `owner/name` that should get the report. None for a mistake in the configuration. */
  tracker?: string;
  workaround: string;
  /** Ready to paste into a shell. */
  commands: string[];
  /** How to keep it from coming back. */
  prevention?: string;
  /** What the developer would change. */
  fix?: string;
  knownIssue?: { urls: string[]; fixedIn?: string };
}

/** One victim, one kind, one cause, one origin. Its sentences name attributes and never quote their values. */
export interface Finding {
  /** The same for the same victim, cause and origin, whenever it is found. */
  id: string;
  /** Shared by the findings of one origin, which are shown as one story. */
  story: string;
  kind: Kind;
  resource: Address | null;
  attributes: string[];
  cause: Cause | null;
  confidence: Confidence;
  origin: AttributeRef | null;
  /** The names of the hops between origin and victim. */
  via: string[];
  /** One plain sentence that tells the story. */
  headline: string;
  /** The evidence for the verdict, a sentence each. */
  grounds: string[];
  /** The fault line, origin first and victim last; the victim alone when nothing is upstream. */
  hops: Hop[];
  /** The planned changes of the origin that set it off. */
  triggers: Contrast[];
  originValues: Contrast[];
  victimValues: Contrast[];
  /** Changes that merely follow from this one. */
  fallout: AttributeRef[];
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

/** Worth seeing, but no finding. */
export interface Notice {
  kind: 'tolerated' | 'unplanned-change' | 'drift' | 'error' | 'evidence';
  resource: Address | null;
  attributes: string[];
  text: string;
  place?: Place;
}

/** An attribute that a plan holds as known and its apply is likely to change. */
export interface Risk {
  origin: AttributeRef;
  /** The readers that would fail, then those that would go stale. */
  victims: Address[];
  silent: Address[];
  reason: string;
  wayAround: string;
}

/** The state of things after the run, and what to type next. */
export interface Situation {
  /** `APPLY STOPPED`, `DO NOT APPLY THE NEW PLAN`… in sentence case. */
  title: string;
  tone: 'harm' | 'failed' | 'attention' | 'calm';
  sentences: string[];
  commands: string[];
  finished: Address[];
  failed: Address[];
  notStarted: Address[];
  destroyed: Address[];
  tainted: Address[];
  untracked: Address[];
}
