import type { EvidenceFile, Piece } from '../model/evidence.ts';

/** Negative when the first came first; 0 where the evidence does not say. */
export type Order = (first: Piece, second: Piece) => number;

/** A time without a zone cannot be set against another machine's. */
function instant(piece: Piece): number {
  const timestamp = ('timestamp' in piece && piece.timestamp) || '';
  return /(Z|[+-]\d\d:?\d\d)$/.test(timestamp) ? Date.parse(timestamp) : NaN;
}

/** By position in a file, then by recorded time. A file's own time is lost in any copy, so it has no say. */
export function orderIn(files: readonly EvidenceFile[]): Order {
  const positions = new Map(files.flatMap(({ pieces }) => pieces.map((piece, index) => [piece, index])));
  return (first, second) =>
    first.place.file === second.place.file
      ? (positions.get(first) ?? 0) - (positions.get(second) ?? 0)
      : instant(first) - instant(second) || 0;
}
