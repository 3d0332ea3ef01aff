import type { AttributeRef } from '../model/finding.ts';

/** What earlier runs of the same directory showed. */
export interface Memory {
  /** Attributes that were planned as known and changed. */
  surprises: AttributeRef[];
  /** Attributes that an earlier run's apply set and its next plan changed again. */
  recurring: AttributeRef[];
}
