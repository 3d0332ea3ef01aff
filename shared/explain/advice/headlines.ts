import type { ContradictionCause, ContradictionKind } from '../../model/finding.ts';
import { say, type Text } from '../../model/text.ts';
import type { Particulars } from './particulars.ts';

const HEADLINES: Record<ContradictionCause, (particulars: Particulars) => Text> = {
  'missed-unknown': (p) => say`${p.providerName} planned ${p.origin} as unchanged, then changed it.`,
  'unknown-block': (p) =>
    say`The dynamic ${p.attribute} blocks of ${p.victim} were unknown when planned${p.originRef ? say`, because of ${p.origin}` : ''}.`,
  'impure-input': (p) =>
    p.call
      ? say`${p.subject} comes from ${p.call}(), ${p.kind === 'perpetual-diff' ? 'so every plan changes it' : 'which gave one result for the plan and another for the apply'}.`
      : say`The plan read a file for ${p.subject}, and ${p.originRef ? say`${p.originResource} rewrote it` : 'it changed'} before the apply read it again.`,
  contested: (p) =>
    say`${p.subject} and ${p.originResource} manage the same setting, and each apply undoes one of them.`,
  'deferred-read': (p) => say`${p.originResource} is read only during each apply, so every plan changes ${p.subject}.`,
  'unstable-replan': (p) =>
    say`${p.providerName} planned ${p.subject} one way while an input was unknown, and another way once it was known.`,
  'ignore-changes': (p) =>
    say`${p.core} applied ignore_changes to the plan of ${p.victim} differently the second time.`,
  'provider-result': (p) => say`${p.providerName} planned one value for ${p.subject} and returned another.`,
  'read-after-write': (p) => say`${p.providerName} wrote ${p.victim}, then did not find it.`,
  'unknown-after-apply': (p) => say`${p.providerName} left ${p.subject} unknown after applying it.`,
  'plan-overrides-config': (p) =>
    say`${p.providerName} planned a value for ${p.subject} that contradicts the configuration.`,
  reordered: (p) =>
    say`${p.providerName} reads the items of ${p.subject} back in another order, and takes that for a change.`,
  normalized: (p) => say`${p.providerName} reads ${p.subject} back in another form, and takes that for a change.`,
  'not-persisted': (p) =>
    say`${p.providerName} does not get ${p.subject} back from its API in full, so every plan sets it again.`,
  'provider-config': (p) =>
    p.repeated
      ? say`${p.subject} repeats what the provider's ${p.repeated.setting} sets. ${p.providerName} leaves that out as it reads, so every plan adds it again.`
      : say`An unknown value in the provider block reaches ${p.subject}, which cannot be planned without it.`,
  environment: (p) => say`${p.subject} holds an absolute path, and the plan was applied in another directory.`,
  sensitivity: (p) =>
    p.kind === 'perpetual-diff'
      ? say`Only the sensitive mark of ${p.subject} changes in every plan, not its value.`
      : say`${p.subject} depends on a sensitive mark that appeared only during the apply.`,
  'core-bug': (p) => say`${p.core} itself handled ${p.subject} inconsistently; no provider is at fault.`,
};

const SYMPTOMS = {
  'inconsistent-plan': 'was planned one way and then another',
  'inconsistent-result': 'came out differently from its plan',
  'invalid-plan': 'was planned against the configuration',
  'perpetual-diff': 'changes in every plan',
  'stale-value': 'still holds an old value',
} as const satisfies Record<ContradictionKind, string>;

export const headlineOf = (cause: ContradictionCause | null, particulars: Particulars): Text =>
  cause
    ? HEADLINES[cause](particulars)
    : say`${particulars.subject} ${SYMPTOMS[particulars.kind]}, and these files do not settle why.`;
