import type { Expansion } from '../../config/evaluator.ts';
import type { Address } from '../../model/address.ts';
import type { Diagnostic } from '../../model/apply.ts';
import type { Finding } from '../../model/finding.ts';
import { refOf, type Hop, type Ref } from '../../model/ref.ts';
import type { Name } from '../../model/strings.ts';
import type { Link } from '../../trace/changes/loops.ts';
import type { Pairing } from '../../trace/changes/moves.ts';
import type { Wait } from '../../trace/changes/waits.ts';
import type { Scene } from '../../trace/scene.ts';

type Shared = Pick<Finding, 'resource' | 'attributes' | 'cause' | 'confidence' | 'origin' | 'hops' | 'grounds'> &
  Partial<Pick<Finding, 'suspects' | 'settle' | 'originValues' | 'victimValues'>> & { errors: Diagnostic[] };

export interface InstancesVerdict extends Shared {
  kind: 'invalid-instances';
  by: Expansion['by'];
  /** Absent without the configuration. */
  expansion?: Expansion;
  /** What, once applied, makes the count or the keys known. Empty where no apply would. */
  targets: Address[];
  /** What postpones the origin, if that is a data source. */
  waits: Wait[];
  /** The function at fault. */
  call?: Name;
}

export interface CycleVerdict extends Shared {
  kind: 'cycle';
  /** Those of one loop where `isLoop`, and otherwise all that Terraform lists. */
  members: Address[];
  isLoop: boolean;
  /** The links that could be cut, the best first. `frees` where no other loop is left then. */
  cuts: { link: Link; frees: boolean }[];
  /** The one that is created before it is destroyed, and the one that is not. */
  order?: { early: Address; late: Address };
}

export interface DestroyVerdict extends Shared {
  kind: 'prevented-destroy';
  /** The plan destroys all that there is. */
  isTeardown?: boolean;
  /** The new address of the same object. */
  move?: Pairing;
  /** The one instance that its block gains, where nothing shows it to be the same object. */
  successor?: Address;
  /** An item left the middle of a list: its instance, then those that each move down by one. */
  shift?: Address[];
}

/** Why a plan fails. */
export type PlanVerdict = InstancesVerdict | CycleVerdict | DestroyVerdict;

/** An attribute, at the line that sets it or else at its block. */
export function stopAt({ configuration }: Scene, ref: Ref): Hop {
  const declaration = configuration.declaration(ref.resource);
  const written = declaration?.arguments.get(String(ref.path[0]));
  return { is: 'attribute', ref: refOf(ref), place: written?.place ?? declaration?.place, expression: written?.text };
}
