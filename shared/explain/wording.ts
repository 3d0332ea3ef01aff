import type { Address } from '../model/address.ts';
import type { Cause, Confidence, Kind } from '../model/finding.ts';
import type { Stage } from '../model/run.ts';
import type { File } from '../model/strings.ts';
import { toolName, type Tool } from '../model/tool.ts';
import { addressed, listed, say, type Text } from '../model/text.ts';

// The design's words belong in code and JSON; these are for people.

export const KIND_WORDS = {
  'inconsistent-plan': 'the plan changed during the apply',
  'inconsistent-result': 'the result differs from the plan',
  'invalid-plan': 'the plan contradicts the configuration',
  'perpetual-diff': 'the change comes back after every apply',
  'stale-value': 'still holds the old value',
  'invalid-instances': 'its instances cannot be planned',
  cycle: 'each waits for the next',
  'prevented-destroy': 'it is protected, and the plan would destroy it',
} as const satisfies Record<Kind, string>;

export const CAUSE_WORDS = {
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
  'provider-config': 'the provider block holds an unknown or a repeated value',
  environment: 'planned and applied in different directories',
  sensitivity: 'the sensitive mark changed',
  'core-bug': 'a bug in Terraform or OpenTofu itself',
  'unknown-input': 'a count or a key is unknown until the apply',
  'sensitive-input': 'the keys come from a sensitive value',
  'circular-reference': 'references form a loop',
  'replacement-order': 'the order of creating and destroying forms a loop',
  'forced-replacement': 'a change forces a protected object to be replaced',
  'address-change': 'a protected object has lost its address',
} as const satisfies Record<Cause, string>;

export const CONFIDENCE_WORDS = {
  proven: 'confirmed',
  likely: 'likely',
  undetermined: 'not settled',
} as const satisfies Record<Confidence, string>;

export const STAGE_WORDS = {
  configured: 'configured',
  prior: 'before',
  planned: 'planned',
  replanned: 'during apply',
  actual: 'after apply',
  reread: 'read back',
  next: 'next plan',
} as const satisfies Record<Stage | 'configured' | 'reread', string>;

export const toolText = ({ name, version }: Tool): Text =>
  say`${toolName({ name })}${version ? say` ${{ version }}` : ''}`;

/** As Terragrunt marks a unit's lines. */
export const underUnit = (file: File | undefined, text: Text): Text =>
  file === undefined ? text : say`[${{ place: { file } }}] ${text}`;

export const isUnderUnit = ([first]: Text): boolean => first !== undefined && 'own' in first && first.own === '[';

export const these = (addresses: readonly Address[]): Text => listed(addresses.map(addressed));
export const were = (addresses: readonly Address[]): Text =>
  say`${these(addresses)} ${addresses.length > 1 ? 'were' : 'was'}`;
