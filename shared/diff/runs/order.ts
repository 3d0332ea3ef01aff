import type { Place } from '../../model/place.ts';

interface Timed {
  place: Place;
  timestamp?: string;
}

/** Negative when the first came first. */
export type Order = (first: Timed, second: Timed) => number;

const instant = ({ timestamp }: Timed): number =>
  /(Z|[+-]\d\d:?\d\d)$/.test(timestamp ?? '') ? Date.parse(timestamp ?? '') : NaN;

/** By position in a file, then by recorded time; file times only break ties. */
export const orderBy =
  (modified: ReadonlyMap<string, number>): Order =>
  (first, second) => {
    if (first.place.file === second.place.file) return (first.place.line ?? 0) - (second.place.line ?? 0);
    return (
      instant(first) - instant(second) || (modified.get(first.place.file) ?? 0) - (modified.get(second.place.file) ?? 0)
    );
  };
