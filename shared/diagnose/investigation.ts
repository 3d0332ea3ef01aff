import type { Address } from '../model/address.ts';
import type { Overview, Resource, ResourceSummary } from '../model/analysis.ts';
import type { Evidence } from '../model/evidence.ts';
import type { AttributeRef, Risk } from '../model/finding.ts';
import type { Scene } from './scene.ts';

export type { Scene };

/** What earlier runs of the same directory showed. */
export interface Memory {
  /** Attributes that were planned as known and changed. */
  surprises: AttributeRef[];
  /** Attributes that an earlier run's apply set and its next plan changed again. */
  recurring: AttributeRef[];
}

export interface InvestigateOptions {
  /** One of `rootsOf(evidence)`; needed when there are several. */
  root?: string;
  /** The id of the run to show; by default the latest with a finding, or else the latest. */
  run?: string;
  /** Shows the latest plan that has yet to be applied, if there is one. */
  prefer?: 'unapplied';
  memory?: Memory;
}

/** Everything known about the evidence, secrets included. Nothing of it is shown before it has been redacted. */
export interface Investigation {
  evidence: Evidence;
  /** The run that is shown. */
  scene: Scene;
  scenes: Scene[];
  overview: Overview;
  resources(): ResourceSummary[];
  resource(address: Address, deposed?: string): Resource | undefined;
  /** Empty unless the plan has yet to be applied. */
  risks(): Risk[];
}
