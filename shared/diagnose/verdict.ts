import { isUnset, type Source, type Traced } from '../config/evaluator.ts';
import type { Address } from '../model/address.ts';
import type { Breach, Diagnostic } from '../model/apply.ts';
import type { Gap } from '../model/evidence.ts';
import type { Confidence, ContradictionCause, ContradictionKind, Contrast, Suspect } from '../model/finding.ts';
import type { Exchange } from '../model/log.ts';
import type { Path } from '../model/path.ts';
import type { Place } from '../model/place.ts';
import type { Change } from '../model/plan.ts';
import type { Ref } from '../model/ref.ts';
import type { Instance } from '../model/run.ts';
import type { Text } from '../model/text.ts';
import type { Value } from '../model/value.ts';
import { descend } from '../trace/origins/spots.ts';
import type { Scene } from '../trace/scene.ts';

/** One attribute of one victim. */
export interface Symptom {
  scene: Scene;
  kind: ContradictionKind;
  resource: Address | null;
  /** The top-level attribute; null where the instance as a whole is at issue. */
  attribute: string | null;
  errors: Diagnostic[];
  values: Contrast[];
}

/** A symptom that Terraform reported. */
export interface FailedCheck extends Symptom {
  kind: Exclude<ContradictionKind, 'perpetual-diff' | 'stale-value'>;
  victim?: Instance;
  breaches: Breach[];
  /** Every breach on the same victim, these included. */
  siblings: Breach[];
}

/** A change in a plan that should have been empty. */
export interface Recurrence extends Symptom {
  resource: Address;
  victim: Instance;
  change: Change;
  before: Value;
  after: Value;
  /** What the apply left in the state. */
  held: Value;
  /** Whether the apply set this very attribute. */
  written: boolean;
  /** Whether kept runs show it coming back after an apply. */
  remembered: boolean;
}

/** A cause, with the evidence for it. */
export interface Verdict {
  cause: ContradictionCause | null;
  confidence: Confidence;
  origin: Ref | null;
  /** The references from the origin down to the victim. */
  route?: Source[];
  /** How many changed attributes reach the victim, where they are too many to be named. */
  among?: number;
  /** The function at fault, where that is not one that reads a file. */
  call?: string;
  /** With no origin to share: the first of the victims that make one story with this one. */
  toldWith?: Address;
  /** The settings of the provider block that the victim repeats. */
  repeated?: Path[];
  /** Where that call or that repetition is written. */
  place?: Place;
  /** Of two rivals, the origin is the one that sets the whole of which the other sets a part. */
  isOriginWider?: boolean;
  grounds: Text[];
  originValues?: Contrast[];
  suspects?: Suspect[];
  settle?: Gap;
  exchanges?: Exchange[];
  fallout?: Ref[];
}

export interface Judged {
  symptom: Symptom;
  verdict: Verdict;
}

/** The first rule with a verdict decides. */
export function firstVerdicts<Given extends unknown[]>(
  rules: readonly ((...given: NoInfer<Given>) => Verdict[])[],
  ...given: Given
): Verdict[] {
  for (const rule of rules) {
    const verdicts = rule(...given);
    if (verdicts.length > 0) return verdicts;
  }
  return [];
}

/** The origin of the causes that lie in the victim itself. */
export const itself = ({ resource, attribute }: Symptom): Verdict['origin'] =>
  resource === null ? null : { resource, path: attribute === null ? [] : [attribute] };

type Subject = Pick<Symptom, 'scene' | 'resource'>;

/** The victim's argument with its provenance; undefined where it is not configured. */
export function argumentOf(
  { scene, resource, attribute }: Subject & Pick<Symptom, 'attribute'>,
  stage: 'planned' | 'actual' = 'planned',
): Traced | undefined {
  const traced =
    resource === null || attribute === null ? undefined : scene.evaluator(stage).argument(resource, attribute);
  return isUnset(traced) ? undefined : traced;
}

/** The parts of the victim's argument that the errors name, as planned. */
export const failingParts = ({ scene, resource, breaches }: FailedCheck): Traced[] =>
  breaches.flatMap(({ path }) =>
    resource === null ? [] : (descend(scene.evaluator('planned'), { resource, path })?.traced ?? []),
  );

/** Whether the second plan chose another action. Most of the victim's other errors are then fallout. */
export const hasOtherAction = ({ siblings }: FailedCheck): boolean =>
  siblings.some(({ problem }) => problem === 'action');

export const declarationOf = ({ scene, resource }: Subject) =>
  resource === null ? undefined : scene.configuration.declaration(resource);

/** Every configured argument of the victim, as planned. */
export function argumentsOf(symptom: Subject) {
  return [...(declarationOf(symptom)?.arguments.keys() ?? [])].flatMap((name) => {
    const traced = argumentOf({ ...symptom, attribute: name });
    return traced ? [{ name, traced }] : [];
  });
}
