import type { EvidenceFile, Piece } from '../model/evidence.ts';

/** Negative when the first came first. */
export type Order = (first: Piece, second: Piece) => number;

/** A time without a zone cannot be set against another machine's. */
function instant(piece: Piece): number {
  const timestamp = ('timestamp' in piece && piece.timestamp) || '';
  return /(Z|[+-]\d\d:?\d\d)$/.test(timestamp) ? Date.parse(timestamp) : NaN;
}

/** By position in a file, then by recorded time; file times only break ties. */
export function orderIn(files: readonly EvidenceFile[]): Order {
  const found = new Map(
    files.flatMap(({ pieces, modified }) => pieces.map((piece, index) => [piece, { index, modified }])),
  );
  return (first, second) => {
    const gap = (key: 'index' | 'modified') => (found.get(first)?.[key] ?? 0) - (found.get(second)?.[key] ?? 0);
    return first.place.file === second.place.file ? gap('index') : instant(first) - instant(second) || gap('modified');
  };
}
