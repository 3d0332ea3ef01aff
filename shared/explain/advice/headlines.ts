import type { Cause, Kind } from '../../model/finding.ts';

import type { Particulars } from './particulars.ts';

const HEADLINES: Record<Cause, (particulars: Particulars) => string> = {
  'missed-unknown': (p) => `${p.providerName} planned ${p.origin} as unchanged, then changed it.`,
  'unknown-block': (p) =>
    `The dynamic ${p.attribute} blocks of ${p.victim} were unknown when planned${p.origin ? `, because of ${p.origin}` : ''}.`,
  'impure-input': (p) =>
    p.call
      ? `${p.subject} comes from ${p.call}(), ${p.kind === 'perpetual-diff' ? 'so every plan changes it' : 'which gave one result for the plan and another for the apply'}.`
      : `The plan read a file for ${p.subject}, and ${p.originResource ? `${p.originResource} rewrote it` : 'it changed'} before the apply read it again.`,
  contested: (p) => `${p.subject} and ${p.originResource} manage the same setting, and each apply undoes one of them.`,
  'deferred-read': (p) => `${p.originResource} is read only during each apply, so every plan changes ${p.subject}.`,
  'unstable-replan': (p) =>
    `${p.providerName} planned ${p.subject} one way while an input was unknown, and another way once it was known.`,
  'ignore-changes': (p) => `${p.core} applied ignore_changes to the plan of ${p.victim} differently the second time.`,
  'provider-result': (p) => `${p.providerName} planned one value for ${p.subject} and returned another.`,
  'read-after-write': (p) => `${p.providerName} wrote ${p.victim}, then did not find it.`,
  'unknown-after-apply': (p) => `${p.providerName} left ${p.subject} unknown after applying it.`,
  'plan-overrides-config': (p) =>
    `${p.providerName} planned a value for ${p.subject} that contradicts the configuration.`,
  reordered: (p) =>
    `${p.providerName} reads the items of ${p.subject} back in another order, and takes that for a change.`,
  normalized: (p) => `${p.providerName} reads ${p.subject} back in another form, and takes that for a change.`,
  'not-persisted': (p) =>
    `${p.providerName} does not get ${p.subject} back from its API in full, so every plan sets it again.`,
  'provider-config': (p) =>
    `An unknown value in the provider block reaches ${p.subject}, which cannot be planned without it.`,
  environment: (p) => `${p.subject} holds an absolute path, and the plan was applied in another directory.`,
  sensitivity: (p) =>
    p.kind === 'perpetual-diff'
      ? `Only the sensitive mark of ${p.subject} changes in every plan, not its value.`
      : `${p.subject} depends on a sensitive mark that appeared only during the apply.`,
  'core-bug': (p) => `${p.core} itself handled ${p.subject} inconsistently; no provider is at fault.`,
};

const SYMPTOMS: Record<Kind, string> = {
  'inconsistent-plan': 'was planned one way and then another',
  'inconsistent-result': 'came out differently from its plan',
  'invalid-plan': 'was planned against the configuration',
  'perpetual-diff': 'changes in every plan',
  'stale-value': 'still holds an old value',
};

export const headlineOf = (cause: Cause | null, particulars: Particulars): string =>
  cause
    ? HEADLINES[cause](particulars)
    : `${particulars.subject} ${SYMPTOMS[particulars.kind]}, and these files do not settle why.`;
