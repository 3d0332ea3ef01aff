import type { Address } from '../model/address.ts';
import type { Path, Step } from '../model/path.ts';
import type { Place } from '../model/place.ts';
import type { Hop } from '../model/ref.ts';
import type { Tool } from '../model/tool.ts';
import type { Value } from '../model/value.ts';

/** What expressions read at one stage. */
export interface World {
  tool: Tool;
  workspace: string;
  /** Root variables as the plan recorded them. They win over variable files and defaults. */
  variables: ReadonlyMap<string, Value>;
  /** An instance's whole object; `UNRECORDED` when the evidence has none. */
  read(instance: Address): Value;
  /** The recorded instances of a block (see `blockOf`), for where `count` or `for_each` cannot be evaluated. */
  instancesOf(block: string): Address[];
  /** Lets masking put a mark on what the configuration spells out, to see where it goes. */
  literal?(value: Value): Value;
  /** Keeps what `names` tells. Otherwise a named value that reads no resource leaves no trace, which is much quicker. */
  keepsNames?: boolean;
}

/** A variable, a local or an output that a value was worked out from, as deep as the expression selects. */
export interface Input {
  hop: Hop;
  path: Path;
  value(): Value;
  /** The named values that it passed afterwards. */
  via: Hop[];
  guard: boolean;
}

/** An instance attribute that a value came from. */
export interface Source {
  resource: Address;
  /** As deep as the expression selects; empty when the whole object is consumed. */
  path: Path;
  /** Where the reference is written. */
  place: Place;
  /** The locals, variables and outputs that it passed, from the source onwards. */
  via: Hop[];
  /** It selected the value (a condition, a key, a `for_each`) and is no part of it. */
  guard: boolean;
}

/** A use of something outside the configuration: a file, the clock, chance, the machine's paths, a sensitive mark. */
export interface Impurity {
  /** `filemd5`, `templatefile`, `timestamp`, `uuid`, `abspath`, `path.cwd`, `issensitive`… */
  name: string;
  arguments: Traced[];
  place: Place;
}

/** A value with its provenance. */
export interface Traced {
  readonly value: Value;
  /** One step down, keeping the guards above. Stepping into an unknown or unrecorded value keeps all its sources. */
  at(step: Step): Traced | undefined;
  /** Of every leaf and guard inside, each attribute once. */
  sources(): Source[];
  impurities(): Impurity[];
  /** Nearest first, and only so many. See `World.keepsNames`. */
  names(): Input[];
  /** What makes any part of it unknown or unrecorded. */
  doubts(): Obstacle[];
}

/** Modules pass null for what their caller leaves out. A null that an attribute or a file decides may yet turn into a value. */
export const isUnset = (traced?: Traced): boolean =>
  !traced || (traced.value.kind === 'null' && traced.sources().length + traced.impurities().length === 0);

/** Where an unknown, an unrecorded value or a sensitive mark enters an expression. */
export interface Obstacle {
  value: Value;
  attribute?: Pick<Source, 'resource' | 'path' | 'place'>;
  impurity?: Impurity;
  /** The variable or output that is declared sensitive, or the call of `sensitive`. */
  mark?: Hop;
  via: Hop[];
}

/** The `count` or `for_each` of a resource or a module call, in one instance of its module. */
export interface Expansion {
  /** With the keys of its modules. */
  block: Address;
  by: 'count' | 'for_each';
  place: Place;
  text: string;
  /** Whether that instance of the module is known to exist. */
  certain: boolean;
  traced: Traced;
  /** Undefined where they cannot be worked out. */
  instances?: Address[];
  /** What keeps the count or a key unknown or unrecorded, nearest first. A map's values are innocent. */
  doubts(): Obstacle[];
  /** What makes a `for_each` sensitive as a whole. A `count` may be. */
  marks(): Obstacle[];
  /** All that has a say in the count or the keys. */
  sources(): Source[];
}

/** Lazy, and memoised per module instance. It never throws: what cannot be evaluated is unrecorded. */
export interface Evaluator {
  /** The instances that the configuration declares: of a block (see `blockOf`), or of all. */
  instances(block?: string): Address[];
  expansions(block?: string): Expansion[];
  /** Undefined when it is not set. The blocks of one type, dynamic ones included, are a sequence of objects. */
  argument(instance: Address, name: string): Traced | undefined;
  /** The `for_each` of each `dynamic` block inside an argument, at any depth. */
  dynamicBlocks(instance: Address, name: string): Traced[];
  /** The `provider` block that serves an instance, as an object. */
  provider(instance: Address): Traced | undefined;
  /** The same with other objects for some instances. A `count` or `for_each` that reads none is not worked out again. */
  given(objects: ReadonlyMap<Address, Value>): Evaluator;
}
