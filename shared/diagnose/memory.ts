import type { Ref } from '../model/ref.ts';

/** What earlier runs of the same directory showed. */
export interface Memory {
  /** Attributes that were planned as known and changed. */
  surprises: Ref[];
  /** Attributes that an earlier run's apply set and its next plan changed again. */
  recurring: Ref[];
}
