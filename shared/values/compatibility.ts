import type { Breach } from '../model/apply.ts';
import type { Path } from '../model/path.ts';
import { child, hasUnknown, number, type Sequence, type Value } from '../model/value.ts';
import { compare, keysOf, matcher } from './compare.ts';

type Violation = Pick<Breach, 'path' | 'problem' | 'planned' | 'found'>;

/**
 * Terraform's rule for whether a later value keeps the promise of a plan, without a schema. Whatever the evidence
 * does not record is given the benefit of the doubt.
 */
export function violations(planned: Value, found: Value, path: Path = []): Violation[] {
  if (planned.kind === 'unknown' || planned === found) return [];
  if (found.kind === 'unknown') {
    const wasKnown = planned.kind !== 'unrecorded' || planned.unchanged;
    return wasKnown ? [{ path, problem: 'became-unknown', planned, found }] : [];
  }
  if (planned.kind === 'object' && found.kind === 'object') {
    return keysOf(planned, found).flatMap((key): Violation[] => {
      const [before, after] = [child(planned, key), child(found, key)];
      if (before && after) return violations(before, after, [...path, key]);
      // Plan text and flatmap leave out nulls.
      if ((before ?? after)?.kind === 'null' || (before ?? after)?.kind === 'unrecorded') return [];
      return [{ path: [...path, key], problem: before ? 'vanished' : 'appeared', planned: before, found: after }];
    });
  }
  if (planned.kind === 'sequence' && found.kind === 'sequence') {
    if (planned.partial || found.partial) return [];
    const type = planned.type ?? found.type;
    if (type === 'set') return correlate(planned, found, path);
    const byPosition = inOrder(planned, found, path);
    // A set's unknown elements sort last, so they move once they are known.
    const mayBeSet = type === undefined && byPosition.length > 0 && hasUnknown(planned);
    return mayBeSet && correlate(planned, found, path).length === 0 ? [] : byPosition;
  }
  return compare(planned, found) === 'different' ? [{ path, problem: 'changed', planned, found }] : [];
}

function inOrder(planned: Sequence, found: Sequence, path: Path): Violation[] {
  const length = Math.max(planned.items.length, found.items.length);
  return Array.from({ length }, (_, i): Violation[] => {
    const [before, after] = [planned.items[i], found.items[i]];
    if (before && after) return violations(before, after, [...path, i]);
    return [{ path: [...path, i], problem: before ? 'vanished' : 'appeared', planned: before, found: after }];
  }).flat();
}

/** Many to many, not a pairing: unknown elements may turn out equal, so a set may shrink and never grow. */
function correlate(planned: Sequence, found: Sequence, path: Path): Violation[] {
  if (inOrder(planned, found, path).length === 0) return [];
  const match = (before: Value, after: Value) => (violations(before, after).length === 0 ? 'same' : 'different');
  const inFound = matcher(found.items, match);
  const lost = planned.items.filter((item) => inFound(item) === 'different');
  if (lost.length > 0) return lost.map((item) => ({ path, problem: 'unmatched', planned: item }));
  const inPlanned = matcher(planned.items, (after, before) => match(before, after));
  const gained = found.items.filter((item) => inPlanned(item) === 'different');
  if (gained.length > 0) return gained.map((item) => ({ path, problem: 'unmatched', found: item }));
  const [before, after] = [planned.items.length, found.items.length];
  return after > before ? [{ path, problem: 'length', planned: number(before), found: number(after) }] : [];
}
