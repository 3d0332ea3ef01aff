import type { Cause, Kind } from '../../model/finding.ts';

import type { Facts } from './facts.ts';

const HEADLINES: Record<Cause, (facts: Facts) => string> = {
  'missed-unknown': (f) => `${f.providerName} planned ${f.origin} as unchanged, then changed it.`,
  'unknown-block': (f) =>
    `The dynamic ${f.attribute} blocks of ${f.victim} were unknown when planned${f.origin ? `, because of ${f.origin}` : ''}.`,
  'impure-input': (f) =>
    f.call
      ? `${f.subject} comes from ${f.call}(), ${f.kind === 'perpetual-diff' ? 'so every plan changes it' : 'which gave one result for the plan and another for the apply'}.`
      : `The plan read a file for ${f.subject}, and ${f.originResource ? `${f.originResource} rewrote it` : 'it changed'} before the apply read it again.`,
  contested: (f) => `${f.subject} and ${f.originResource} manage the same setting, and each apply undoes one of them.`,
  'deferred-read': (f) => `${f.originResource} is read only during each apply, so every plan changes ${f.subject}.`,
  'unstable-replan': (f) =>
    `${f.providerName} planned ${f.subject} one way while an input was unknown, and another way once it was known.`,
  'ignore-changes': (f) => `${f.core} applied ignore_changes to the plan of ${f.victim} differently the second time.`,
  'provider-result': (f) => `${f.providerName} planned one value for ${f.subject} and returned another.`,
  'read-after-write': (f) => `${f.providerName} wrote ${f.victim}, then did not find it.`,
  'unknown-after-apply': (f) => `${f.providerName} left ${f.subject} unknown after applying it.`,
  'plan-overrides-config': (f) =>
    `${f.providerName} planned a value for ${f.subject} that contradicts the configuration.`,
  reordered: (f) =>
    `${f.providerName} reads the items of ${f.subject} back in another order, and takes that for a change.`,
  normalized: (f) => `${f.providerName} reads ${f.subject} back in another form, and takes that for a change.`,
  'not-persisted': (f) =>
    `${f.providerName} does not get ${f.subject} back from its API in full, so every plan sets it again.`,
  'provider-config': (f) =>
    `An unknown value in the provider block reaches ${f.subject}, which cannot be planned without it.`,
  environment: (f) => `${f.subject} holds an absolute path, and the plan was applied in another directory.`,
  sensitivity: (f) =>
    f.kind === 'perpetual-diff'
      ? `Only the sensitive mark of ${f.subject} changes in every plan, not its value.`
      : `${f.subject} depends on a sensitive mark that appeared only during the apply.`,
  'core-bug': (f) => `${f.core} itself handled ${f.subject} inconsistently; no provider is at fault.`,
};

const SYMPTOMS: Record<Kind, string> = {
  'inconsistent-plan': 'was planned one way and then another',
  'inconsistent-result': 'came out differently from its plan',
  'invalid-plan': 'was planned against the configuration',
  'perpetual-diff': 'changes in every plan',
  'stale-value': 'still holds an old value',
};

export const headlineOf = (cause: Cause | null, facts: Facts): string =>
  cause ? HEADLINES[cause](facts) : `${facts.subject} ${SYMPTOMS[facts.kind]}, and these files do not settle why.`;
