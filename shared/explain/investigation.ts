import type { Memory } from '../diagnose/memory.ts';
import type { Address } from '../model/address.ts';
import type { Overview, Resource, ResourceSummary } from '../model/analysis.ts';
import type { Finding, Risk } from '../model/finding.ts';
import type { Review } from '../model/review.ts';
import type { Timeline } from '../model/timeline.ts';
import type { RootedEvidence } from '../trace/roots.ts';
import type { Scene } from '../trace/scene.ts';

export interface InvestigateOptions {
  /** The id of the run to show; by default the latest with a finding, or else the latest. */
  run?: string;
  /** Shows the latest plan that has yet to be applied, if there is one; or sets all plans and output aside. */
  prefer?: 'unapplied' | 'configuration';
  memory?: Memory;
}

/** Everything known about the evidence, secrets included. Nothing of it is shown before it has been redacted. */
export interface Investigation {
  evidence: RootedEvidence;
  /** The run that is shown. */
  scene: Scene;
  scenes: Scene[];
  overview: Overview;
  resources(): ResourceSummary[];
  resource(address: Address, deposed?: string): Resource | undefined;
  /** Empty unless the plan has yet to be applied. */
  risks(scene?: Scene): Risk[];
  /** What the configuration, with the state if it is here, shows to keep any plan from being made. */
  foreseen(): Finding[];
  /** Undefined for a run without a plan. */
  review(scene?: Scene): Review | undefined;
  /** Undefined where the evidence shows no operation. */
  timeline(): Timeline | undefined;
}
