import type { Address } from './address.ts';
import type { Place } from './place.ts';
import type { Provider, Tool } from './tool.ts';
import type { Value } from './value.ts';

export interface StoredObject {
  address: Address;
  provider?: Provider;
  tainted?: boolean;
  /** The key of an old object that a create-before-destroy left behind. */
  deposed?: string;
  /** Blocks (see `blockOf`) or whole modules; transitive in version 4. */
  dependencies: string[];
  /** Decoded on demand: most instances of a large state are never looked at. */
  value(): Value;
}

export interface State {
  is: 'state';
  place: Place;
  tool?: Tool;
  lineage?: string;
  serial?: number;
  objects: StoredObject[];
  outputs: Map<string, Value>;
}

/** A stub that says where the state lives. It is not an empty state. */
export interface Backend {
  is: 'backend';
  place: Place;
  type: string;
  /** May hold credentials. */
  settings: Value;
}
