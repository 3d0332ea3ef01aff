import type { Address } from './address.ts';
import type { Format, Gap } from './evidence.ts';
import type { AttributeRef, Finding, Notice, Risk, Situation } from './finding.ts';
import type { LogRecord } from './log.ts';
import type { Path } from './path.ts';
import type { Hop, Place } from './place.ts';
import type { Action, OutputChange } from './plan.ts';
import type { Progress, Recorded, Run, Stage } from './run.ts';
import type { Provider, Tool } from './tool.ts';

export interface FileSummary {
  path: string;
  format: Format;
  seems?: string;
  tool?: Tool;
  /** The ids of the runs that it belongs to. */
  runs: string[];
  /** What it contributed: "the plan", "the state after the apply"… */
  gave: string[];
  problems: string[];
}

export interface RunSummary {
  id: string;
  /** `default · apply at 14:02, failed` */
  label: string;
  outcome: Run['outcome'];
  timestamp?: string;
}

/** The answer: small enough to send whole. */
export interface Overview {
  name: string;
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
  outputs: OutputChange[];
}

/** An instance without its values. */
export interface ResourceSummary {
  address: Address;
  /** A deposed object is an entry of its own, beside the instance with the same address. */
  deposed?: string;
  provider: string;
  action: Action | null;
  progress?: Progress;
  inState: boolean;
  tainted?: boolean;
  drifted?: boolean;
  movedFrom?: Address;
  importing?: boolean;
  reason?: string;
  forcedBy: Path[];
  declared?: Place;
}

export interface Resource extends ResourceSummary {
  stages: Partial<Record<Stage, Recorded>>;
  /** The saved state against the refreshed one. */
  drift?: { saved: Recorded; refreshed: Recorded };
}

/** A known value, an unknown that propagated, an unknown that should have, or ordering alone. */
export type Look = 'known' | 'unknown' | 'missed' | 'order';

export interface Edge {
  from: AttributeRef;
  to: AttributeRef;
  look: Look;
  /** The expressions that it stands for, ending with the reader's argument. */
  hops: Hop[];
}

export interface Excerpt {
  file: string;
  firstLine: number;
  text: string;
}

export interface Note {
  id: string;
  /** A finding's id, an address, or an address with an attribute. */
  on: { finding: string } | AttributeRef;
  text: string;
}

/** A configuration that shows the fault and nothing else. */
export interface Reproduction {
  story: string;
  files: { path: string; text: string }[];
  steps: string[];
  /** What had to be guessed or left out. */
  caveats: string[];
}

/** A masked run that stands without its files: what a bundle and the history hold. Plain JSON. */
export interface Analysis {
  overview: Overview;
  risks: Risk[];
  resources: Resource[];
  edges: Edge[];
  excerpts: Excerpt[];
  reproductions: Reproduction[];
  log: LogRecord[];
  notes: Note[];
  /** Why each placeholder in it stands for a secret. */
  masked: { placeholder: string; reason: string }[];
}
