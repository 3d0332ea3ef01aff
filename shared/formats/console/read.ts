import { groupBy } from '../../model/collections.ts';
import type { Reading } from '../../model/evidence.ts';
import { identityOf } from './applies.ts';
import type { ConsolePiece } from './transcript.ts';
import { unframe } from './unframe.ts';
import { readUnit } from './unit.ts';
import { nameOfTool, ranTerragrunt } from './versions.ts';

/** Terragrunt ends by repeating its units' errors, outside any unit. */
function withoutRecap(pieces: ConsolePiece[]): ConsolePiece[] {
  const applies = pieces.filter((piece) => piece.is === 'apply');
  const known = new Set(applies.flatMap(({ unit, diagnostics }) => (unit ? diagnostics.map(identityOf) : [])));
  return pieces.flatMap((piece) => {
    if (known.size === 0 || piece.is !== 'apply' || piece.unit || piece.outcome !== 'failed') return piece;
    const diagnostics = piece.diagnostics.filter((diagnostic) => !known.has(identityOf(diagnostic)));
    return diagnostics.length + piece.operations.length > 0 ? { ...piece, diagnostics } : [];
  });
}

/** Reads whatever plans, applies, errors and configuration a text holds, however it was saved or pasted. */
export function readConsole(text: string, file: string): Reading | undefined {
  const mentionsTool = nameOfTool(text) !== undefined;
  const terragrunt = ranTerragrunt(text);
  const units = [...groupBy(unframe(text), ({ unit }) => unit)].map(([unit, lines]) => {
    const { pieces, problems, versions } = readUnit(lines, file, mentionsTool);
    const labelled = pieces.map((piece) =>
      piece.is === 'snippet'
        ? piece
        : { ...piece, unit, tool: terragrunt ? { ...piece.tool, terragrunt } : piece.tool },
    );
    return { pieces: labelled, problems, tool: versions.tool };
  });

  const pieces = withoutRecap(units.flatMap((unit) => unit.pieces));
  pieces.sort((a, b) => (a.place.line ?? 0) - (b.place.line ?? 0));
  const problems = units.flatMap((unit) => unit.problems);
  const tools = [...pieces, ...units].flatMap((part) => ('tool' in part && part.tool) || []);
  const tool = tools.find(({ version }) => version) ?? tools[0];
  if (pieces.length === 0 && problems.length === 0 && !tool?.version) return undefined;
  return { format: 'console', tool, pieces, problems };
}
