import type { Address } from './address.ts';
import type { Apply, Diagnostic } from './apply.ts';
import type { LoggedCommand } from './log.ts';
import type { Path } from './path.ts';
import type { Place } from './place.ts';
import type { Action, Change, Plan } from './plan.ts';
import type { State } from './state.ts';
import type { Provider, Tool } from './tool.ts';
import type { Value } from './value.ts';

export const STAGES = ['prior', 'planned', 'replanned', 'actual', 'next'] as const;
export type Stage = (typeof STAGES)[number];

export interface Recorded {
  value: Value;
  /** The main source of the value. */
  place: Place;
  /** Where that source prints only some attributes: those, and where the others were read. */
  rest?: { printed: Path[]; place: Place };
}

export const PROGRESSES = ['finished', 'failed', 'not-started', 'unrecorded'] as const;
/** How far an instance's planned change got. */
export type Progress = (typeof PROGRESSES)[number];

export const OUTCOMES = ['not-applied', 'plan-failed', 'failed', 'complete', 'unrecorded'] as const;

export interface Instance {
  address: Address;
  provider: Provider;
  /** Null without a plan. */
  action: Action | null;
  change?: Change;
  /** Its entry in the plan that followed the apply. */
  nextChange?: Change;
  drift?: Change;
  /** Absent when it had nothing to do, or nothing was applied. */
  progress?: Progress;
  inState: boolean;
  tainted: boolean;
  dependencies: string[];
  /** Undefined where no evidence speaks of that stage. */
  at(stage: Stage): Recorded | undefined;
}

/** One plan and its apply, with all the evidence that belongs to them. */
export interface Run {
  id: string;
  tool: Tool;
  providers: Provider[];
  workspace: string;
  unit?: string;
  timestamp?: string;
  /** The forms of its plan, most exact first. */
  plans: Plan[];
  /** The accounts of its apply: console, stream, log. */
  applies: Apply[];
  commands: LoggedCommand[];
  before?: State;
  after?: State;
  /** `after` holds later changes too, so it suggests what this apply did and proves nothing. */
  superseded: boolean;
  /** The newest state of the same lineage, where that is newer than `after`. */
  later?: State;
  /** The forms of the plan that followed the apply. */
  nextPlans: Plan[];
  outcome: (typeof OUTCOMES)[number];
  diagnostics: Diagnostic[];
  instances: Map<Address, Instance>;
}

/** For a run whose workspace the evidence does not tell. Terraform allows no such name. */
export const UNRECORDED_WORKSPACE = '(unknown workspace)';
