import { embeddedJson } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import { child, NULL, type Value } from '../model/value.ts';
import { compare, isBlank, keysOf } from './compare.ts';
import { pairItems } from './pair.ts';

export interface Difference {
  /** A position is that in `before`, or in `after` for a new item. */
  path: Path;
  before: Value;
  after: Value;
}

/** Whether a plan's two sides show a change here, even one that it hides or cannot know yet. */
function shifts(before: Value, after: Value): boolean {
  if (after.kind === 'unknown') return before.kind !== 'unknown';
  if (after.kind === 'unrecorded') return !after.unchanged;
  return before.kind === 'unrecorded' ? !before.unchanged : compare(before, after) === 'different';
}

/**
 * The smallest parts in which two values differ, with items paired by content and, on request, inside strings that
 * hold JSON. One blank for another is no difference; a sequence that only changed its order is one as a whole.
 */
export function differences(before: Value, after: Value, inside?: 'json', path: Path = []): Difference[] {
  if (isBlank(before) && isBlank(after)) return [];
  const whole = [{ path, before, after }];
  if (before.kind === 'object' && after.kind === 'object') {
    return keysOf(before, after).flatMap((key) =>
      differences(child(before, key) ?? NULL, child(after, key) ?? NULL, inside, [...path, key]),
    );
  }
  if (before.kind === 'sequence' && after.kind === 'sequence') {
    const pairs = pairItems(before, after);
    const parts = pairs.flatMap(([i, j]) =>
      differences(item(before, i), item(after, j), inside, [...path, i ?? j ?? 0]),
    );
    const moved = before.type !== 'set' && after.type !== 'set' && pairs.some(([i, j]) => i !== j);
    return parts.length === 0 && moved ? whole : parts;
  }
  if (!shifts(before, after)) return [];
  const [from, to] = inside ? [embeddedJson(before), embeddedJson(after)] : [];
  const parts = from && to ? differences(from, to, inside, path) : [];
  return parts.length > 0 ? parts : whole;
}

function item(sequence: Value & { kind: 'sequence' }, index?: number): Value {
  const found = index === undefined ? undefined : sequence.items[index];
  return found ? { ...found, sensitive: found.sensitive || sequence.sensitive } : NULL;
}
