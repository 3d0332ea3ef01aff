// Why one instance changes: each of its grounds is a cause, a change upstream, or an edit whose place is yet to be found.
import type { Traced } from '../config/evaluator.ts';
import { blockOf, type Address } from '../model/address.ts';
import type { Path } from '../model/path.ts';
import type { Ref } from '../model/ref.ts';
import type { Reason } from '../model/review.ts';
import { addressed, listed, type Text } from '../model/text.ts';
import type { Value } from '../model/value.ts';

/** A reason, before it is known what follows from it. */
export interface Cause extends Pick<Reason, 'reason' | 'hops' | 'place'>, Partial<Pick<Reason, 'advice' | 'commands'>> {
  /** Causes with one key are one. */
  key: string;
  /** Causes of one kin are one if they change the same instances, such as two arguments of a block. */
  kin?: string;
  tell(starts: Ref[], isMerged: boolean): Text;
}

/** A difference that nothing upstream accounts for. */
export interface Symptom {
  before: Value;
  after: Value;
  /** The expression behind it, with its named values. */
  traced(): Traced | undefined;
  /** Its source text. */
  written?: string;
  /** `keys` come to a block or leave it, and a `block` gets its first instances. Of a `hidden` one no side is known. */
  of: 'value' | 'keys' | 'block' | 'hidden';
  /** The cause, unless a named value turns out to be. It is told which may have a part. */
  own(suspects: Text[]): Cause;
}

/** `at` has an empty path where it is about the instance as a whole. */
export type Ground = { at: Ref } & ({ cause: Cause } | { follows: Ref } | { symptom: Symptom });

/** One instance by its address, and several by their blocks. */
export function subjectOf(refs: readonly Pick<Ref, 'resource'>[]): Text {
  const addresses = [...new Set<Address>(refs.map(({ resource }) => resource))];
  return listed((addresses.length > 1 ? [...new Set(addresses.map(blockOf))] : addresses).map(addressed), 2);
}

export const argumentsOf = (refs: readonly Ref[]): Text =>
  listed([...new Set(refs.flatMap(({ path }) => path.slice(0, 1)))].map((name) => [{ path: [name] as Path }]));
