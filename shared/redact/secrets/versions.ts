// One value as several files record it. A large run has hundreds of thousands, so these allocate as little as they can.
import type { Step } from '../../model/path.ts';
import { shownBy, type Value } from '../../model/value.ts';

export function partOf(written: Value, step: Step): Value | undefined {
  const value = shownBy(written);
  if (value.kind === 'object') return Object.hasOwn(value.members, step) ? value.members[step] : undefined;
  return value.kind === 'sequence' && typeof step === 'number' ? value.items[step] : undefined;
}

/** Whether `later` has no text, number or mark that `earlier` lacks. */
function repeats(later: Value, earlier: Value | undefined): boolean {
  if (later.sensitive && !earlier?.sensitive) return false;
  switch (later.kind) {
    case 'string':
    case 'number':
      return earlier?.kind === later.kind && earlier.value === later.value;
    case 'sequence':
      return earlier?.kind === 'sequence' && later.items.every((item, index) => repeats(item, earlier.items[index]));
    case 'object':
      if (earlier?.kind !== 'object') return false;
      for (const key in later.members) if (!repeats(later.members[key] as Value, earlier.members[key])) return false;
      return true;
    default:
      return shownBy(later) === later;
  }
}

/** Most versions of most instances are the same. */
export const distinct = (versions: Value[]): Value[] =>
  versions.length < 2
    ? versions
    : versions.filter((later, i) => !versions.some((earlier, j) => j < i && repeats(later, earlier)));
