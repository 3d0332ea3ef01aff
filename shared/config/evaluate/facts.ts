import type { Value } from '../../model/value.ts';

/** What a value holds at any depth. Values share their parts, so walking one anew could take exponential time. */
export interface Facts {
  /** Elements, where a long string counts as many. */
  size: number;
  unknown: boolean;
  unrecorded: boolean;
  sensitive: boolean;
}

const CHARACTERS_PER_ELEMENT = 32;
const known = new WeakMap<Value, Facts>();

/** Whether a collection may hold more than is recorded. */
export const isIncomplete = (value: Value): boolean =>
  value.kind === 'object' ? value.rest !== undefined : value.kind === 'sequence' && value.partial === true;

export function factsOf(value: Value): Facts {
  const parts = value.kind === 'sequence' ? value.items : value.kind === 'object' ? value.members : undefined;
  const cached = parts && known.get(value);
  if (cached) return cached;
  const facts = {
    size: value.kind === 'string' ? 1 + value.value.length / CHARACTERS_PER_ELEMENT : 1,
    unknown: value.kind === 'unknown',
    unrecorded: value.kind === 'unrecorded' || isIncomplete(value),
    sensitive: value.sensitive === true,
  };
  if (!parts) return facts;
  for (const part of Object.values(parts)) {
    const inner = factsOf(part);
    facts.size += inner.size;
    facts.unknown ||= inner.unknown;
    facts.unrecorded ||= inner.unrecorded;
    facts.sensitive ||= inner.sensitive;
  }
  known.set(value, facts);
  return facts;
}
