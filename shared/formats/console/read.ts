import type { Reading } from '../../model/evidence.ts';
import type { Place } from '../../model/place.ts';
import { identityOf, readProgress } from './applies.ts';
import { readDiagnostic } from './diagnostics.ts';
import { attemptOf, creationOf } from './flat-diff.ts';
import { ERROR_COUNT, readLegacyError } from './legacy-errors.ts';
import * as phrases from './lines.ts';
import { headOf, startingWith, type Line } from './lines.ts';
import { readRows } from './plan-body.ts';
import { readEntry, readFlatChanges, readFlatEntry, readOutputs } from './plan-entries.ts';
import { readSnippet, startsBlock } from './snippets.ts';
import { Transcript, type ConsolePiece } from './transcript.ts';
import { unframe } from './unframe.ts';
import { nameOfTool, ranTerragrunt, readProviderVersion, readToolVersion } from './versions.ts';

const PROGRESS = startingWith(phrases.PROGRESS);
const ENTRY = startingWith(phrases.ENTRY);
const FLAT_ENTRY = startingWith(`${phrases.FLAT_ENTRY}$`);
const HEADING = startingWith(phrases.HEADING);
const DRIFT = startingWith(phrases.DRIFT);
const SUMMARY = startingWith(phrases.SUMMARY);
const COMPLETE = startingWith(phrases.COMPLETE);
const LOG_RECORD = startingWith(phrases.LOG_RECORD);
const LIST_HEADING = /^(?:Error: )?Error (?:applying plan|running plan|refreshing state)/;
const BODY = /^(?:[-+~!]|[-+]\/[-+]|<=) +(?:resource|data) "[\w-]+" "[\w-]+" \{/;
/** What Terraform and its wrappers print between errors. */
const FILLER = /^(?:$|[╷│╵]|\.\.\.$|…$|##\[|::|Provider (?:produced|returned) [\w ]+$|Please include the following)/;

/** Reads the lines of one unit. Each method takes the line at `i` if it is of its kind, and returns the next to read. */
class UnitReader {
  private readonly lines: Line[];
  private readonly file: string;
  private readonly transcript: Transcript;
  private readonly problems: Set<string>;
  /** Under "N errors occurred:". */
  private listing = false;
  /** Up to here, lines that start with a bar are in a box that has been read. */
  private inBox = false;

  constructor(lines: Line[], file: string, transcript: Transcript, problems: Set<string>) {
    this.lines = lines;
    this.file = file;
    this.transcript = transcript;
    this.problems = problems;
  }

  read(): ConsolePiece[] {
    for (let i = 0; i < this.lines.length;) {
      const head = headOf(this.lines[i]?.text ?? '');
      const place = { file: this.file, line: this.lines[i]?.number };
      const next =
        head === ''
          ? undefined
          : (this.logRecord(i, head) ?? this.plan(i, head, place) ?? this.apply(i, head, place) ?? this.error(i, head));
      if (next !== undefined)
        this.transcript.interrupted &&= LOG_RECORD.test(head) || ERROR_COUNT.test(head) || LIST_HEADING.test(head);
      else if (!FILLER.test(head)) [this.transcript.interrupted, this.listing] = [true, false];
      i = next ?? this.aside(i, head, place);
    }
    this.transcript.endCommand();
    return this.transcript.pieces;
  }

  /** The log has a reader of its own. It repeats an error of 0.11 over several lines, without the module. */
  private logRecord(i: number, head: string): number | undefined {
    if (!LOG_RECORD.test(head)) return undefined;
    let end = i + 1;
    const repeats = /^(?:$|Please include|Terraform Version|Resource ID|Mismatch reason|Diff |Also include|\* )/;
    if (head.includes("diffs didn't match during apply") || ERROR_COUNT.test(head))
      while (end < this.lines.length && repeats.test(headOf(this.lines[end]?.text ?? ''))) end++;
    return end;
  }

  private plan(i: number, head: string, place: Place): number | undefined {
    const { lines, transcript } = this;
    const read = ENTRY.test(head) ? readEntry : FLAT_ENTRY.test(head) ? readFlatEntry : undefined;
    if (read) {
      const entry = read(lines, i);
      if (!entry.change && !entry.sure) return undefined;
      if (!entry.change && !head.endsWith('deferred'))
        this.problems.add(`Line ${place.line} is part of a plan, but names no change to a resource.`);
      transcript.entry(entry, place);
      return entry.end;
    }
    if (BODY.test(head)) {
      this.problems.add(`Line ${place.line} is part of a plan, but the line above it with the address is missing.`);
      return readRows(lines, i).end;
    }
    if (head === 'Changes to Outputs:') {
      const { outputs, end } = readOutputs(lines, i + 1);
      transcript.planAt(place, (plan) => !plan.outputs).outputs = outputs;
      return end;
    }
    if (SUMMARY.test(head)) transcript.summary(head, place);
    else if (DRIFT.test(head)) transcript.planAt(place, () => false).inDrift = true;
    else if (HEADING.test(head)) {
      const plan = transcript.planAt(place, (plan) => !plan.ended && !plan.hasChanges);
      [plan.headed, plan.inDrift, plan.errored] = [true, false, head.includes('planned the following')];
      transcript.tool.name = nameOfTool(head) ?? transcript.tool.name;
    } else return undefined;
    return i + 1;
  }

  private apply(i: number, head: string, place: Place): number | undefined {
    if (COMPLETE.test(head)) {
      this.transcript.complete(place);
      return i + 1;
    }
    const progress = PROGRESS.test(head) ? readProgress(head) : undefined;
    if (!progress) return undefined;
    const operation = this.transcript.progress(progress, place);
    const { changes, end } = readFlatChanges(this.lines, i + 1);
    if (!operation || progress.phase !== 'start' || changes.length === 0) return i + 1;
    operation.replanned = operation.action === 'create' ? creationOf(changes) : attemptOf(changes);
    return end;
  }

  private error(i: number, head: string): number | undefined {
    if (/^[╷╵]|^│ (?:Error|Warning): /.test(head)) this.inBox = false;
    if (this.inBox && head.startsWith('│')) return undefined;
    if (LIST_HEADING.test(head) || (ERROR_COUNT.test(head) && !head.startsWith('│'))) {
      if (!head.startsWith('Error: ') || LIST_HEADING.test(head)) {
        this.listing = true;
        return i + 1;
      }
    }
    const report = readLegacyError(this.lines, i, this.file, this.listing) ?? readDiagnostic(this.lines, i, this.file);
    if (!report) return undefined;
    this.inBox = head.startsWith('│');
    this.transcript.report(report);
    return report.end;
  }

  /** Versions, and configuration in prose. */
  private aside(i: number, head: string, place: Place): number {
    const { transcript } = this;
    const [tool, provider] = [readToolVersion(head), readProviderVersion(head)];
    if (tool) transcript.state(tool);
    if (provider) transcript.providers.set(provider.name, provider);
    if (!startsBlock(head)) return i + 1;
    const { text, end } = readSnippet(this.lines, i);
    // `terraform show` prints a state in the same syntax, with the address above each block.
    if (!/^# \S+\.\S+:/.test(headOf(this.lines[i - 1]?.text ?? '')))
      transcript.pieces.push({ is: 'snippet', place, text });
    return end;
  }
}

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
  const units = new Map<string | undefined, Line[]>();
  for (const line of unframe(text)) {
    const lines = units.get(line.unit);
    if (lines) lines.push(line);
    else units.set(line.unit, [line]);
  }

  const problems = new Set<string>();
  const [mentionsTool, terragrunt] = [/terraform|tofu/i.test(text), ranTerragrunt(text)];
  const read = [...units].flatMap(([unit, lines]) =>
    new UnitReader(lines, file, new Transcript(mentionsTool), problems).read().map((piece) => {
      if (piece.is === 'snippet') return piece;
      return { ...piece, unit, tool: terragrunt ? { ...piece.tool, terragrunt } : piece.tool };
    }),
  );
  const pieces = withoutRecap(read).sort((a, b) => (a.place.line ?? 0) - (b.place.line ?? 0));
  if (pieces.length === 0 && problems.size === 0) return undefined;
  const tools = pieces.flatMap((piece) => (piece.is !== 'snippet' && piece.tool) || []);
  return { format: 'console', tool: tools.find(({ version }) => version) ?? tools[0], pieces, problems: [...problems] };
}
