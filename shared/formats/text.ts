// Text that is not one JSON document: console output, a debug log, -json messages, or all of them mixed.
import { memoize } from '../model/collections.ts';
import type { Piece, Reading } from '../model/evidence.ts';
import { formatBytes, LIMITS, Refusal } from '../model/limits.ts';
import type { Change } from '../model/plan.ts';
import { readConsole } from './console/read.ts';
import { LogReader } from './log/commands.ts';
import { detached } from './log/entry.ts';
import { cutProblem } from './long-lines.ts';
import { Sorter, type Sorted } from './sorter.ts';
import { readStream, type StreamMessage } from './stream.ts';

/** Takes the text in chunks, and keeps only what is not a log's. */
export class TextReader {
  readonly #sorter = new Sorter('skim');
  readonly #log: LogReader;
  readonly #messages: StreamMessage[] = [];
  readonly #console: string[] = [];
  /** For each line of the console output, its number in the file. */
  readonly #numbers: number[] = [];
  #consoleBytes = 0;

  constructor(readonly file: string) {
    this.#log = new LogReader(file);
  }

  push(chunk: string): void {
    this.#take(this.#sorter.push(chunk));
  }

  /** Given the whole text, lines that only look like a log's are read as console output after all. */
  finish(whole?: string): Reading | undefined {
    this.#take(this.#sorter.end());
    const logged = this.#log.finish();
    const streamed = readStream(this.#messages, this.file);
    const format = logged.length > 0 ? 'debug-log' : this.#messages.length > 0 ? 'json-stream' : undefined;
    const printed = !format && whole !== undefined ? readConsole(whole, this.file) : this.#readConsole();
    const cut = this.#sorter.cut.map(cutProblem);
    if (!format && !printed) return cut.length > 0 ? { format: 'other', pieces: [], problems: cut } : undefined;
    if (!format) return printed && { ...printed, problems: [...cut, ...printed.problems] };
    const pieces = inOrder([...logged, ...streamed, ...(printed?.pieces ?? [])]);
    const tools = pieces.map((piece) => ('tool' in piece ? piece.tool : undefined));
    const { broken } = this.#sorter;
    const unparsed = `${broken.length > 1 ? `${broken.length} JSON lines are` : 'A JSON line is'} cut off or damaged, from line ${broken[0]}.`;
    return {
      format,
      tool: tools.findLast((tool) => tool?.version) ?? tools.find(Boolean),
      pieces,
      problems: [...cut, ...(broken.length > 0 ? [unparsed] : []), ...(printed?.problems ?? [])],
    };
  }

  #take({ entries, messages, others }: Sorted): void {
    for (const entry of entries) this.#log.take(entry);
    for (const message of messages) this.#messages.push(message);
    if (others.length === 0) return;
    const text = detached(others.map(({ text }) => text).join('\n'));
    this.#consoleBytes += text.length;
    if (this.#consoleBytes > LIMITS.consoleBytes) {
      throw new Refusal(`it holds more console text than the limit of ${formatBytes(LIMITS.consoleBytes)}`);
    }
    this.#console.push(text);
    for (const { line } of others) this.#numbers.push(line);
  }

  #readConsole(): Reading | undefined {
    const reading = this.#numbers.length > 0 ? readConsole(`${this.#console.join('\n')}\n`, this.file) : undefined;
    return reading && { ...reading, pieces: reading.pieces.map((piece) => renumber(piece, this.#numbers)) };
  }
}

export const inOrder = (pieces: Piece[]): Piece[] =>
  pieces.toSorted((first, second) => (first.place.line ?? 0) - (second.place.line ?? 0));

/** The console reader saw its own lines only. */
function renumber(piece: Piece, numbers: number[]): Piece {
  const move = <T extends { line?: number }>(thing: T): T => ({
    ...thing,
    line: thing.line && numbers[thing.line - 1],
  });
  const moveAll = (changes: () => Change[]) => memoize(() => changes().map(move));
  const place = move(piece.place);
  if (piece.is === 'plan') return { ...piece, place, changes: moveAll(piece.changes), drift: moveAll(piece.drift) };
  if (piece.is !== 'apply') return { ...piece, place };
  const diagnostics = piece.diagnostics.map((diagnostic) => ({ ...diagnostic, place: move(diagnostic.place) }));
  return { ...piece, place, diagnostics, operations: piece.operations.map(move) };
}
