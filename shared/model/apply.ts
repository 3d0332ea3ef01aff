import type { Address } from './address.ts';
import type { Check, Failure, Quotation } from './failure.ts';
import type { Path } from './path.ts';
import type { Place } from './place.ts';
import type { Action } from './plan.ts';
import type { Time } from './strings.ts';
import type { Provider, Tool } from './tool.ts';
import type { Value } from './value.ts';

export type Problem =
  /** "was X, but now Y", null included; a key on which the two diffs of 0.11 disagree. */
  | 'changed'
  | 'became-unknown'
  /** An element, whose key ends the path. With an empty path, the whole object. */
  | 'appeared'
  | 'vanished'
  /** A set element without a partner: it is in `planned` or in `found`, and the path is the set's. */
  | 'unmatched'
  /** A set's length or a count of blocks; `planned` and `found` are the numbers. */
  | 'length'
  | 'sensitive'
  /** See `actions`. In 0.11, a flipped Destroy or RequiresNew. */
  | 'action'
  /** Delete-then-create became create-then-delete, or the reverse. */
  | 'replacement-order'
  | 'still-unknown'
  /** Any breach of plan validity; `found` is the configured value. */
  | 'contradicts-config'
  | 'other';

/** One broken consistency rule, whatever release reported it and however it was spelled. */
export interface Breach {
  check: Check;
  resource: Address | null;
  provider?: Provider;
  /** Ends at the first set on the way: a set has no positions. */
  path: Path;
  problem: Problem;
  planned?: Value;
  found?: Value;
  actions?: { planned: Action; found: Action };
  /** The message is cut off, or has words that we do not know. `path` then holds only the steps that are whole. */
  partial?: boolean;
  /** The function that gave two results. */
  call?: string;
}

/** One of the two diffs that 0.11 and older print: only what it changes, with the rest `UNCHANGED`. */
export interface Attempt {
  before: Value;
  after: Value;
  forcedBy: Path[];
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  summary: string;
  /** Without framing or wrapping. */
  detail: string;
  place: Place;
  /** The instance and the line of configuration that it points at. */
  resource?: Address;
  source?: Place;
  /** Where it names no instance: the root module's block that it points at, with the key that its snippet shows. */
  presumed?: Address;
  quotation?: Quotation;
  /** The provider block that it points at. */
  provider?: Provider;
  /** Absent for a warning, and for an error of no kind that we know. */
  failure?: Failure;
  /** Empty for an ordinary error. */
  breaches: Breach[];
  attempts?: { planned: Attempt; replanned: Attempt };
}

/** One call to a provider. A replacement takes two. */
export interface Operation {
  address: Address;
  action: 'create' | 'read' | 'update' | 'delete';
  /** `started` where the evidence shows no end. */
  status: 'started' | 'finished' | 'failed';
  line?: number;
  /** The line that reports its end. */
  endLine?: number;
  deposed?: boolean;
  idBefore?: string;
  idAfter?: string;
  /** From the stream, a log, or the dates that a CI system put before the lines. Old logs give no zone. */
  started?: Time;
  ended?: Time;
  /** How long it took. For one whose end is not shown, how long it was last seen to have run. */
  seconds?: number;
  /** The diff that 0.11 and older print as they start. */
  replanned?: Attempt;
}

/** What one command did. A plan that fails is one too: it has diagnostics and no operations. */
export interface Apply {
  is: 'apply';
  form: 'text' | 'stream' | 'log';
  place: Place;
  unit?: string;
  /** The units that Terragrunt did not run because this one failed. */
  heldBack?: string[];
  tool?: Tool;
  providers?: Provider[];
  timestamp?: string;
  /** `unrecorded` where it is cut off, or a log does not say. */
  outcome: 'complete' | 'failed' | 'unrecorded';
  /** It failed while planning, so it applied nothing. */
  planFailed?: boolean;
  /** After a second signal Terraform exits without waiting or saving. */
  interrupted?: 'once' | 'twice';
  operations: Operation[];
  diagnostics: Diagnostic[];
  /** The log's warnings about legacy-SDK providers whose result broke their plan. */
  tolerated?: Diagnostic[];
}
