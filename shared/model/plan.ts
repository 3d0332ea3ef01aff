import type { Address } from './address.ts';
import type { Path } from './path.ts';
import type { Place } from './place.ts';
import type { State } from './state.ts';
import type { Name } from './strings.ts';
import type { Provider, Tool } from './tool.ts';
import type { Value } from './value.ts';

export const ACTIONS = ['no-op', 'create', 'read', 'update', 'replace', 'delete', 'forget'] as const;
export type Action = (typeof ACTIONS)[number];

export interface Change {
  address: Address;
  action: Action;
  line?: number;
  provider?: Provider;
  deposed?: string;
  movedFrom?: Address;
  /** The id being imported; empty when it is not shown. */
  importing?: string;
  /** As plan JSON spells it: `replace_because_tainted`, `read_because_dependency_pending`… */
  reason?: string;
  createBeforeDestroy?: boolean;
  /** A replacement that only forgets the old object, as with `lifecycle { destroy = false }`. */
  keepsOld?: boolean;
  /** The attributes that force a replacement. */
  forcedBy: Path[];
  /** Decoded on demand. Null before a create and after a delete; what text hides is `UNCHANGED` on both sides. */
  before(): Value;
  after(): Value;
}

export interface OutputChange {
  name: Name;
  action: Action;
  before: Value;
  after: Value;
}

/** What plan JSON keeps of an argument's expression: enough for edges when there is no configuration. */
export interface Reference {
  /** What is read. */
  from: { block: string; attribute?: string };
  /** The reader and its argument; none for `count`, `for_each` and `depends_on`. */
  to: { block: string; attribute?: string };
}

export interface Plan {
  is: 'plan';
  /** `json` and `binary` list every instance, unchanged ones too; the others list only changes. */
  form: 'json' | 'binary' | 'text' | 'stream';
  place: Place;
  /** The Terragrunt unit, where one text holds several. */
  unit?: string;
  tool?: Tool;
  timestamp?: string;
  /** Planning failed, so it was never applied. */
  errored?: boolean;
  /** Only part of the plan is there, so an instance that it does not list may still have changed. */
  cutOff?: boolean;
  /** Decoded on demand, so that one plan present in three forms is not decoded three times. */
  changes(): Change[];
  drift(): Change[];
  outputs(): OutputChange[];
  /** Changes put off to a later plan, so never applied. Their `reason` says why. */
  deferred?(): Change[];
  /** The ids that its "Refreshing state" lines show. */
  refreshed?: Map<Address, string | undefined>;
  variables?: Map<string, Value>;
  /** The state after refresh. */
  priorState?(): State | undefined;
  references?(): Reference[];
  /** The configuration as it was planned, under the paths that it had in the working directory. */
  texts?(): Map<string, string>;
}
