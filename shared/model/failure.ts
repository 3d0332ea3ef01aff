// What an error is about, whatever release or provider worded it.
import type { Address, ModuleStep } from './address.ts';
import type { Place } from './place.ts';
import type { Code, Foreign, Name, Time } from './strings.ts';
import type { Provider } from './tool.ts';
import type { Value } from './value.ts';

/** Which comparison failed: plan against configuration, re-plan or result against plan, or a function's two calls. */
export type Check = 'plan' | 'replan' | 'result' | 'function';

/** A step of Terraform's graph. One thing can be several, as when it is expanded, created and destroyed. */
export type CycleNode =
  | { is: 'resource'; address: Address; destroys: boolean; deposed: boolean }
  /** A provider's name is `aws` or `aws.west`. `module` is the call `name` itself. */
  | { is: 'local' | 'var' | 'output' | 'provider' | 'module'; module: ModuleStep[]; name: Name }
  | { is: 'other'; text: Foreign };

export interface Lock {
  id?: Foreign;
  who?: Foreign;
  since?: Time;
  /** `apply`, `plan`… */
  operation?: Foreign;
  path?: Foreign;
  /** What the backend said. */
  reason?: Foreign;
  /** On a local state file. */
  local?: boolean;
}

export interface Crash {
  /** Terraform itself. False where it lost a provider, which up to 0.14 it also announces as its own crash. */
  core?: boolean;
  provider?: Provider;
  panic?: Foreign;
  /** The innermost call outside Go's runtime, and in the provider's own code if any is. */
  frame?: { call: Name; place?: Place };
}

export const FAILURES = [
  ...(['inconsistency', 'cycle', 'instances', 'prevented-destroy', 'lock', 'exists', 'unsaved', 'crash'] as const),
  ...(['stale-plan', 'provisioner', 'condition', 'rejected', 'timeout', 'interrupt', 'credentials', 'denied'] as const),
  ...(['in-use', 'not-found', 'throttled', 'quota', 'network', 'configuration', 'init'] as const),
] as const;

export type Failure =
  /** A broken consistency rule. `breaches` has the particulars, unless only the summary survives. */
  | { is: 'inconsistency'; check: Check; blames?: 'provider' | 'terraform' }
  /** The whole tangle, in no useful order. */
  | { is: 'cycle'; nodes: CycleNode[] }
  | {
      is: 'instances';
      argument: 'count' | 'for_each';
      /** `invalid` is a wrong type, a null or the like. Absent where only the summary survives. */
      why?: 'unknown' | 'sensitive' | 'invalid';
      /** The block with its module path, where the message has it: OpenTofu, 0.11 and logs. */
      block?: Address;
    }
  | { is: 'prevented-destroy' }
  | ({ is: 'lock'; during: 'acquire' | 'release' } & Lock)
  /** `id` is what the provider says to import; `name` only what the message calls the object. */
  | { is: 'exists'; id?: Foreign; name?: Foreign }
  /** `rescued` says where the state went instead: `errored.tfstate`, or the output itself. */
  | { is: 'unsaved'; rescued?: 'file' | 'console' }
  | ({ is: 'crash' } & Crash)
  /** The saved plan no longer fits the state or the providers. */
  | { is: 'stale-plan'; why: 'state' | 'lineage' | 'versions' | 'errored' }
  | { is: 'provisioner'; type?: Name; command?: Foreign; status?: number; signal?: Foreign; output?: Foreign }
  | { is: 'condition'; of: 'precondition' | 'postcondition' | 'variable' | 'check'; message?: Foreign }
  /** A provider or its service refused a value. `argument` is as the message spells it. */
  | { is: 'rejected'; argument?: Name }
  | { is: 'timeout'; seconds?: number }
  | { is: 'interrupt' }
  | { is: 'credentials'; expired: boolean; provider?: Provider }
  /** The credentials are good, and may not do `action`. */
  | { is: 'denied'; action?: Foreign }
  /** `in-use`: it holds or serves something, so it cannot go. `init`: providers, modules or the backend are not set up. */
  | { is: 'in-use' | 'not-found' | 'throttled' | 'quota' | 'network' | 'configuration' | 'init' };

/** The source that a diagnostic quotes. */
export interface Quotation {
  /** Without its module: `aws_x.y`, `data.aws_x.y`, or `module.m` for a call. */
  block?: Address;
  /** The lines without their numbers. Often only part of a block or an expression. */
  code: Code;
  /** What Terraform says of the references in it. Where it only describes a value, that is unrecorded. */
  values: { expression: Code; value: Value; sensitive: boolean }[];
}
