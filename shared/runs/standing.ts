import type { Change } from '../model/plan.ts';
import { child, hasUnknown, NULL, type Sequence, type Value } from '../model/value.ts';
import { compare, isBlank, keysOf, matcher } from '../values/compare.ts';
import { differences } from '../values/differences.ts';
import { equivalence } from '../values/equivalence.ts';

/**
 * Which side of a change an object shows; undefined where it could be either. `other` is a third value, which may be
 * the server's spelling of the new one. `absent` is no object where both sides have one.
 */
export type Standing = 'before' | 'after' | 'other' | 'absent' | undefined;

/** Plan text leaves items out, and does not say where in a set they stand. */
const isPatchy = ({ partial, items }: Sequence) => partial || items.some(({ kind }) => kind === 'unrecorded');

function isWithin(part: Sequence, whole: Sequence): boolean {
  const match = matcher(whole.items, (item, other) => (near(item, other) ? 'same' : 'different'));
  return whole.partial || part.items.every((item) => match(item) !== 'different');
}

/** Nothing but blanks and unrecorded parts sets the two apart. */
export function near(first: Value, second: Value): boolean {
  if (compare(first, second) !== 'different') return true;
  if (first.kind === 'object' && second.kind === 'object')
    return keysOf(first, second).every((key) => near(child(first, key) ?? NULL, child(second, key) ?? NULL));
  if (first.kind === 'sequence' && second.kind === 'sequence' && (isPatchy(first) || isPatchy(second))) {
    const isAsLong = first.partial || second.partial || first.items.length === second.items.length;
    return isAsLong && isWithin(first, second) && isWithin(second, first);
  }
  return differences(first, second).every(
    ({ path, before, after }) => compare(before, after) !== 'different' || (path.length > 0 && near(before, after)),
  );
}

/** A top-level attribute that a change touches. */
export interface ChangedAttribute {
  name: string;
  before: Value;
  after: Value;
}

export function changedAttributes(change: Change): ChangedAttribute[] {
  const [from, to] = [change.before(), change.after()];
  return keysOf(from, to)
    .map((name) => ({ name, before: child(from, name) ?? NULL, after: child(to, name) ?? NULL }))
    .filter(({ before, after }) => differences(before, after).length > 0);
}

/** `object` is undefined for an instance that does not exist. */
export function standing(change: Change, object: Value | undefined): Standing {
  if (change.action === 'create') return object ? 'after' : 'before';
  if (change.action === 'delete' || change.action === 'forget') return object ? 'before' : 'after';
  if (!object) return change.action === 'update' ? 'absent' : undefined;

  const known = new Set<Standing>();
  let moved = false;
  for (const { name, before, after } of changedAttributes(change)) {
    const held = child(object, name) ?? NULL;
    const [isBefore, isAfter] = [near(before, held), near(after, held)];
    // 0.11 prints no old value for a set that becomes unknown.
    if (after.kind === 'unknown' && isBlank(before)) continue;
    if (after.kind === 'unknown' || (hasUnknown(after) && !isAfter && !isBefore)) moved ||= !isBefore;
    else if (isBefore !== isAfter) known.add(isBefore ? 'before' : 'after');
    else if (!isBefore) known.add(equivalence(after, held) ? 'after' : 'other');
  }
  // A refresh moves computed attributes too, so they speak last.
  return (['other', 'after', 'before'] as const).find((side) => known.has(side)) ?? (moved ? 'after' : undefined);
}

/** Whether applying a change can leave all as it was: it asks for nothing known that the object does not have or keep. */
export const mayBeIdle = (change: Change, left: Value | undefined): boolean =>
  (change.action === 'update' || change.action === 'replace') &&
  changedAttributes(change).every(
    ({ name, before, after }) =>
      hasUnknown(after) ||
      equivalence(before, after) ||
      (change.action === 'replace' && isBlank(after)) ||
      (left && near(before, child(left, name) ?? NULL)),
  );

export const remoteIdOf = (object: Value): Value => child(object, 'id') ?? NULL;

/** At most `size` items, evenly spread: enough to tell runs apart without decoding a large plan. */
export function sample<Item>(items: readonly Item[], size = 60): Item[] {
  const stride = Math.ceil(items.length / size);
  return items.filter((_, i) => i % stride === 0);
}
