// Two states, side by side.
import type { State, StoredObject } from '../model/state.ts';
import type { Value } from '../model/value.ts';
import type { Mask } from '../redact/mask.ts';
import { differences, type Difference } from '../values/differences.ts';

export const STATE_CHANGES = ['added', 'removed', 'changed'] as const;

export interface StateChange {
  /** An instance, or `output.` and a name. */
  name: string;
  deposed?: string;
  change: (typeof STATE_CHANGES)[number];
  /** Set where the two states disagree on it. */
  tainted?: boolean;
  attributes: Difference[];
}

interface Held extends Pick<StoredObject, 'deposed' | 'tainted' | 'value'> {
  name: string;
  masked(): Value;
}

function heldIn({ objects, outputs }: State, mask: Mask): Map<string, Held> {
  const instance = (stored: StoredObject): Held => ({
    name: mask.address(stored.address),
    deposed: stored.deposed && mask.text(stored.deposed),
    tainted: stored.tainted,
    value: () => stored.value(),
    masked: () => mask.value([], stored.value(), stored.address),
  });
  const output = ([name, value]: [string, Value]): Held => ({
    name: `output.${mask.name(name)}`,
    value: () => value,
    masked: () => mask.value([name], value),
  });
  return new Map(
    [...objects.map(instance), ...[...outputs].map(output)].map((held) => [`${held.deposed} ${held.name}`, held]),
  );
}

/** What differs, masked, in the order of the later state. Only what differs is masked, which is the slow part. */
export function* changesBetween(earlier: State, later: State, mask: Mask): Iterable<StateChange | undefined> {
  const [before, after] = [heldIn(earlier, mask), heldIn(later, mask)];
  for (const [key, { name, deposed }] of new Map([...after, ...before])) {
    const [from, to] = [before.get(key), after.get(key)];
    if (!from || !to) {
      yield { name, deposed, change: to ? 'added' : 'removed', attributes: [] };
      continue;
    }
    const tainted = !from.tainted === !to.tainted ? undefined : Boolean(to.tainted);
    const differs = differences(from.value(), to.value()).length > 0;
    const attributes = differs ? differences(from.masked(), to.masked(), 'json') : [];
    // A turn for each instance lets the caller slice the work.
    yield differs || tainted !== undefined ? { name, deposed, change: 'changed', tainted, attributes } : undefined;
  }
}
