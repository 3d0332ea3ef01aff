import type { Cause, Confidence, Kind } from '../model/finding.ts';
import type { Stage } from '../model/run.ts';

// The design's words belong in code and JSON; these are for people.

export const KIND_WORDS: Record<Kind, string> = {
  'inconsistent-plan': 'the plan changed during the apply',
  'inconsistent-result': 'the result differs from the plan',
  'invalid-plan': 'the plan contradicts the configuration',
  'perpetual-diff': 'the change comes back after every apply',
  'stale-value': 'still holds the old value',
};

/** The mark on a victim at the end of a path. */
export const victimWord = ({ kind }: { kind: Kind }): string =>
  kind === 'stale-value' ? 'still holds the old value' : kind === 'perpetual-diff' ? 'keeps changing' : 'fails here';

export const CAUSE_WORDS: Record<Cause, string> = {
  'missed-unknown': 'planned as unchanged, then changed',
  'unknown-block': 'a dynamic block was unknown when planned',
  'impure-input': 'a file, the clock or chance gave another value',
  contested: 'two resources manage one setting',
  'deferred-read': 'a data source is read only during the apply',
  'unstable-replan': 'the provider planned differently the second time',
  'ignore-changes': 'ignore_changes hid part of the plan',
  'provider-result': 'the provider returned another value than it planned',
  'read-after-write': 'the object was not found right after it was written',
  'unknown-after-apply': 'the provider left a value unknown',
  'plan-overrides-config': 'the provider planned a value against the configuration',
  reordered: 'the same items in another order',
  normalized: 'the same value in another spelling',
  'not-persisted': 'the API does not keep or return the value',
  'provider-config': 'the provider block holds an unknown value',
  environment: 'planned and applied in different directories',
  sensitivity: 'the sensitive mark changed',
  'core-bug': 'a bug in Terraform or OpenTofu itself',
};

export const CONFIDENCE_WORDS: Record<Confidence, string> = {
  proven: 'confirmed',
  likely: 'likely',
  undetermined: 'not settled',
};

export const STAGE_WORDS: Record<Stage | 'configured', string> = {
  configured: 'configured',
  prior: 'before',
  planned: 'planned',
  replanned: 'during apply',
  actual: 'after apply',
  next: 'next plan',
};
