import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadEvidence } from '../../electron/open/load.ts';
import type { Piece, Reading } from '../../shared/model/evidence.ts';
import { workdirOf } from './cases.ts';

export const recorded = (name: string, file: string): string => readFileSync(join(workdirOf(name), file), 'utf8');

export const piecesOf = <Is extends Piece['is']>({ pieces }: Reading, is: Is) =>
  pieces.filter((piece): piece is Extract<Piece, { is: Is }> => piece.is === is);

/** Reads content as standard input, in the given chunks. */
export async function readingOf(...chunks: (string | Uint8Array)[]): Promise<Reading> {
  const stdin = (async function* () {
    yield* chunks;
  })();
  return (await loadEvidence(['-'], { stdin })).files[0];
}

/** Asks for everything that is decoded on demand. */
export function decodeAll({ pieces }: Reading): void {
  for (const piece of pieces) {
    if (piece.is === 'state') piece.objects.forEach((stored) => stored.value());
    if (piece.is !== 'plan') continue;
    for (const change of [...piece.changes(), ...piece.drift(), ...(piece.deferred?.() ?? [])]) {
      change.before();
      change.after();
    }
    piece.priorState?.()?.objects.forEach((stored) => stored.value());
    piece.outputs();
    piece.references?.();
    piece.texts?.();
  }
}
