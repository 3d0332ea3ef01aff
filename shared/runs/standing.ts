import type { Change } from '../model/plan.ts';
import { child, hasUnknown, NULL, type Value } from '../model/value.ts';
import { compare, isBlank, keysOf } from '../values/compare.ts';
import { differences } from '../values/differences.ts';
import { equivalence } from '../values/equivalence.ts';

/** Which side of a change an object shows. Undefined where it could be either. */
export type Standing = 'before' | 'after' | 'neither' | undefined;

/** Nothing but blanks and unrecorded parts sets the two apart. */
export const near = (first: Value, second: Value): boolean =>
  compare(first, second) !== 'different' ||
  differences(first, second).every(({ before, after }) => compare(before, after) !== 'different');

/** The top-level attributes that a change touches. */
export function changedAttributes(change: Change): { name: string; before: Value; after: Value }[] {
  const [from, to] = [change.before(), change.after()];
  return keysOf(from, to)
    .map((name) => ({ name, before: child(from, name) ?? NULL, after: child(to, name) ?? NULL }))
    .filter(({ before, after }) => differences(before, after).length > 0);
}

/** `object` is undefined for an instance that does not exist. */
export function standing(change: Change, object: Value | undefined): Standing {
  if (change.action === 'create') return object ? 'after' : 'before';
  if (change.action === 'delete' || change.action === 'forget') return object ? 'before' : 'after';
  if (!object) return change.action === 'update' ? 'neither' : undefined;

  const known = new Set<Standing>();
  let moved = false;
  for (const { name, before, after } of changedAttributes(change)) {
    const held = child(object, name) ?? NULL;
    const [isBefore, isAfter] = [near(before, held), near(after, held)];
    // 0.11 prints no old value for a set that becomes unknown.
    if (after.kind === 'unknown' && isBlank(before)) continue;
    if (after.kind === 'unknown' || (hasUnknown(after) && !isAfter && !isBefore)) moved ||= !isBefore;
    else if (isBefore !== isAfter) known.add(isBefore ? 'before' : 'after');
    else if (!isBefore) known.add(equivalence(after, held) ? 'after' : 'neither');
  }
  // A refresh moves computed attributes too, so they speak last.
  return (['neither', 'after', 'before'] as const).find((side) => known.has(side)) ?? (moved ? 'after' : undefined);
}

export const idOf = (object: Value): Value => child(object, 'id') ?? NULL;

/** At most `size` items, evenly spread: enough to tell runs apart without decoding a large plan. */
export function sample<Item>(items: readonly Item[], size = 60): Item[] {
  const stride = Math.ceil(items.length / size);
  return items.filter((_, i) => i % stride === 0);
}
