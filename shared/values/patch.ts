import { groupBy } from '../model/collections.ts';
import type { Path } from '../model/path.ts';
import { child, markSensitive, NULL, object, sequence, UNRECORDED, type Sequence, type Value } from '../model/value.ts';
import { compare, keysOf } from './compare.ts';
import { pairItems } from './pair.ts';

/** The value with one part replaced. What it has to make up around that part is unrecorded. */
export const withValueAt = (value: Value, path: Path, part: Value): Value =>
  withValuesAt(value, [{ path, value: part }]);

/** The same for many parts, in one pass. A later one wins over an earlier. */
export function withValuesAt(whole: Value, parts: readonly { path: Path; value: Value }[], depth = 0): Value {
  if (parts.length === 0) return whole;
  const last = parts.findLastIndex(({ path }) => path.length === depth);
  const replacement = parts[last]?.value ?? whole;
  const value = whole.sensitive ? markSensitive(replacement) : replacement;
  const gap = value.kind === 'unrecorded' && value.unchanged ? { kind: value.kind, unchanged: true } : UNRECORDED;
  const inner = [...groupBy(parts.slice(last + 1), ({ path }) => path[depth] ?? '')].map(
    ([step, group]) => [step, withValuesAt(child(value, step) ?? gap, group, depth + 1)] as const,
  );
  if (inner.length === 0) return value;
  if (inner.some(([step]) => typeof step === 'string')) {
    const base = value.kind === 'object' ? value : object([], gap);
    return { ...base, members: { ...base.members, ...Object.fromEntries(inner) } };
  }
  const items = value.kind === 'sequence' && !value.partial ? [...value.items] : [];
  for (const [step, item] of inner) items[Number(step)] = item;
  return sequence(Array.from(items, (item) => item ?? gap));
}

/**
 * One side of a change that text shows in part, completed from `prior`, the whole value as it was. The side after the
 * change comes with `before`, the other side as shown.
 */
export function complete(side: Value, prior: Value | undefined, before?: Value): Value {
  const whole = fill(side, prior, before);
  return side.sensitive ? markSensitive(whole) : whole;
}

function fill(side: Value, prior: Value | undefined, before?: Value): Value {
  if (side.kind === 'unrecorded') {
    const isPrior = side.unchanged || !before;
    return isPrior && prior && compare(side, prior) !== 'different' ? prior : side;
  }
  if (side.kind === 'object' && prior?.kind === 'object') {
    const members = (side.rest ? keysOf(side, prior) : keysOf(side)).map(
      (key) =>
        [key, complete(child(side, key) ?? NULL, child(prior, key), before && (child(before, key) ?? NULL))] as const,
    );
    return object(members, side.rest && prior.rest);
  }
  if (side.kind !== 'sequence' || prior?.kind !== 'sequence' || prior.partial) return side;
  return !before || before.kind === 'sequence' ? fillItems(side, prior, before) : side;
}

function fillItems(side: Sequence, prior: Sequence, before?: Sequence): Value {
  const positions = locate(before ?? side, prior);
  if (!positions) return side;
  const pairs = before ? pairItems(before, side) : side.items.map((_, i) => [i, i]);
  const origins = new Map(pairs.map(([i, j]) => [j, i]));
  const items = side.items.map((item, j) => {
    const i = origins.get(j);
    return i === undefined ? item : complete(item, prior.items[positions[i] ?? -1], before?.items[i]);
  });
  if (!side.partial && !before?.partial) return sequence(items, side.type ?? prior.type);

  // Hidden items stay where they were, and new ones follow.
  const kept = new Map(
    pairs.flatMap(([i, j]) =>
      i === undefined ? [] : [[positions[i], j === undefined ? undefined : items[j]] as const],
    ),
  );
  const old = prior.items.flatMap((item, k) => (kept.has(k) ? (kept.get(k) ?? []) : item));
  return sequence([...old, ...items.filter((_, j) => origins.get(j) === undefined)], prior.type ?? side.type);
}

/** Where each shown item stands in the prior sequence, if they can all be found. */
function locate(shown: Sequence, prior: Sequence): number[] | undefined {
  if (!shown.partial && compare({ ...shown, type: 'list' }, { ...prior, type: 'list' }) !== 'different') {
    return shown.items.map((_, i) => i);
  }
  const taken = new Set<number>();
  const positions = shown.items.map((item) => {
    const position = prior.items.findIndex((other, k) => !taken.has(k) && compare(item, other) !== 'different');
    taken.add(position);
    return position;
  });
  return taken.has(-1) ? undefined : positions;
}
