import type { Apply, Breach, Diagnostic } from '../../model/apply.ts';
import { groupBy, maxBy } from '../../model/collections.ts';
import type { Reading } from '../../model/evidence.ts';
import { identityOf } from './applies.ts';
import type { ConsolePiece } from './transcript.ts';
import { bareLines, plain } from './unframe.ts';
import { readUnit } from './unit.ts';
import { nameOfTool, ranTerragrunt } from './versions.ts';

/** Terragrunt ends by repeating its units' errors, outside any unit. */
function withoutRecap(pieces: ConsolePiece[]): ConsolePiece[] {
  const applies = pieces.filter((piece) => piece.is === 'apply');
  const known = new Set(applies.flatMap(({ unit, diagnostics }) => (unit ? diagnostics.map(identityOf) : [])));
  return without(pieces, ({ unit, outcome, diagnostics }) =>
    known.size === 0 || unit || outcome !== 'failed' ? [] : diagnostics.filter((one) => known.has(identityOf(one))),
  );
}

const NOT_RUN = /^Unit '([^']+)' did not run due to (?:a failure in '([^']+)')?/;

/** Among those errors it lists the units that it left out, by their whole paths. They are no failures of their own. */
function withHeldBack(pieces: ConsolePiece[], text: string): ConsolePiece[] {
  const applies = pieces.filter((piece) => piece.is === 'apply');
  const failed = applies.filter(({ unit, outcome }) => unit && outcome === 'failed');
  const reports = applies.flatMap(({ diagnostics }) => diagnostics.filter(({ summary }) => NOT_RUN.test(summary)));
  if (failed.length === 0 || reports.length === 0) return pieces;
  const queued = [...text.matchAll(/- Unit (\S+)$/gm)].map(([, name = '']) => name);
  const isAt = (path: string, unit?: string) => path.endsWith(`/${unit}`);
  const held = reports.map(({ summary }) => {
    const [, path = '', cause = ''] = NOT_RUN.exec(summary) ?? [];
    const name = maxBy(
      queued.filter((unit) => isAt(path, unit)),
      ({ length }) => length,
    );
    return { name: name ?? path, by: failed.find(({ unit }) => isAt(cause, unit)) ?? failed[0] };
  });
  const marked = pieces.map((piece) => {
    const heldBack = [...new Set(held.filter(({ by }) => by === piece).map(({ name }) => name))];
    return heldBack.length > 0 ? { ...piece, heldBack } : piece;
  });
  return without(marked, ({ diagnostics }) => diagnostics.filter((one) => reports.includes(one)));
}

const OWN_ERROR = /^[\d:.]+ ERROR +\[([^\]\s]+)\] (.+)/;

/** A unit can fail before Terraform starts, as in a hook. Only Terragrunt's own error then tells of it. */
function unstarted(pieces: ConsolePiece[], text: string, file: string): Apply[] {
  const known = new Set(pieces.flatMap((piece) => (piece.is === 'apply' ? [piece.unit] : [])));
  return text.split('\n').flatMap((line, index): Apply[] => {
    const [, unit, summary = ''] = OWN_ERROR.exec(line) ?? [];
    if (unit === undefined || known.has(unit)) return [];
    known.add(unit);
    const place = { file, line: index + 1 };
    const diagnostics: Diagnostic[] = [{ severity: 'error', summary, detail: '', place, breaches: [] }];
    const tool = { terragrunt: true };
    return [{ is: 'apply', form: 'text', place, unit, tool, outcome: 'failed', operations: [], diagnostics }];
  });
}

/** People quote a sentence of an error that they also paste whole. */
function withoutQuotes(pieces: ConsolePiece[]): ConsolePiece[] {
  const keyOf = ({ check, path }: Breach) => `${check} ${path[0]}`;
  const all = pieces.flatMap((piece) => (piece.is === 'apply' ? piece.diagnostics : []));
  const whole = new Set(all.flatMap(({ breaches }) => breaches.filter(({ resource }) => resource).map(keyOf)));
  const isQuote = ({ breaches: [breach] }: Diagnostic) =>
    breach?.partial && !breach.resource && whole.has(keyOf(breach));
  return without(pieces, (apply) => apply.diagnostics.filter(isQuote));
}

/** An apply that held nothing else goes too. */
function without(pieces: ConsolePiece[], repeatsIn: (apply: Apply) => Diagnostic[]): ConsolePiece[] {
  return pieces.flatMap((piece) => {
    const repeats = new Set(piece.is === 'apply' ? repeatsIn(piece) : []);
    if (piece.is !== 'apply' || repeats.size === 0) return piece;
    const diagnostics = piece.diagnostics.filter((diagnostic) => !repeats.has(diagnostic));
    const saysMore = piece.operations.length > 0 || diagnostics.some(({ severity }) => severity === 'error');
    return saysMore ? { ...piece, diagnostics } : [];
  });
}

/** Reads whatever plans, applies, errors and configuration a text holds, however it was saved or pasted. */
export function readConsole(saved: string, file: string): Reading | undefined {
  const text = plain(saved);
  const mentionsTool = nameOfTool(text) !== undefined;
  const terragrunt = ranTerragrunt(text);
  const units = [...groupBy(bareLines(text), ({ unit }) => unit)].map(([unit, lines]) => {
    const { pieces, problems, versions } = readUnit(lines, file, mentionsTool);
    const labelled = pieces.map((piece) =>
      piece.is === 'snippet'
        ? piece
        : { ...piece, unit, tool: terragrunt ? { ...piece.tool, terragrunt } : piece.tool },
    );
    return { pieces: labelled, problems, tool: versions.tool };
  });

  const printed = units.flatMap((unit) => unit.pieces);
  const all = terragrunt ? [...printed, ...unstarted(printed, text, file)] : printed;
  const pieces = withoutQuotes(withHeldBack(withoutRecap(all), text));
  pieces.sort((a, b) => (a.place.line ?? 0) - (b.place.line ?? 0));
  const problems = units.flatMap((unit) => unit.problems);
  const tools = [...pieces, ...units].flatMap((part) => ('tool' in part && part.tool) || []);
  const tool = tools.find(({ version }) => version) ?? tools[0];
  if (pieces.length === 0 && problems.length === 0 && !tool?.version) return undefined;
  return { format: 'console', tool, pieces, problems };
}
