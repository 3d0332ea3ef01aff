// Tells the lines of a text apart: a CI job or a paste can interleave a debug log, -json messages and console output.
import { unframe } from './console/unframe.ts';
import { entryOfJson, entryOfLine, HEAD, isChatter, recordsInLine, type Entry } from './log/entry.ts';
import { Joiner } from './log/joiner.ts';
import { cutShort, isTooLong } from './long-lines.ts';
import { asObject, tryParse, type Json } from './loose.ts';
import { isStreamMessage, type StreamMessage } from './stream.ts';

export interface Sorted {
  entries: Entry[];
  messages: StreamMessage[];
  /** Console output and everything else, still in its framing. */
  others: { line: number; text: string }[];
}

const MACHINE_LINE = /\d:\d\d[\d.:+Z-]{0,16} \[(?:TRACE|DEBUG|INFO|WARN|ERROR)\] |\{"@\w+":/;
/** Enough records to know a log for Terraform's. */
const UNSKIMMED = 1000;
const JSON_LINE = /\{ ?"@?\w+":/;

/** Takes a text in chunks of any size, and keeps no more of it than a few records. */
export class Sorter {
  /** Lines that start as JSON messages and do not parse. */
  readonly broken: number[] = [];
  /** Lines of which only the start was kept. */
  readonly cut: number[] = [];
  readonly #joiner = new Joiner();
  #lines = 0;
  #unfinished = '';
  readonly #skims: boolean;

  /** Skimming passes over the one-line records that say nothing of how a run went. */
  constructor(reading: 'all' | 'skim' = 'all') {
    this.#skims = reading === 'skim';
  }

  /** Records from this line on are still to come. */
  get firstHeld(): number {
    return this.#joiner.firstHeld;
  }

  push(chunk: string): Sorted {
    const end = chunk.lastIndexOf('\n');
    if (end < 0 && isTooLong(this.#unfinished)) return this.#sort('', false);
    const whole = end < 0 ? undefined : this.#unfinished + chunk.slice(0, end + 1);
    this.#unfinished = end < 0 ? this.#unfinished + chunk : chunk.slice(end + 1);
    return this.#sort(whole ?? '', false);
  }

  end(): Sorted {
    return this.#sort(this.#unfinished && `${this.#unfinished}\n`, true);
  }

  /** Takes whole lines, each with its line end. */
  #sort(text: string, atEnd: boolean): Sorted {
    const uncut = text.split(text.includes('\r') ? /\r?\n/ : '\n').slice(0, -1);
    for (const [i, line] of uncut.entries()) if (isTooLong(line)) this.cut.push(this.#lines + i + 1);
    const raw = uncut.map(cutShort);
    const [messages, others]: [Sorted['messages'], Sorted['others']] = [[], []];
    (isFramed(text) ? withoutFraming(text, raw) : raw).forEach((bare, i) => {
      const line = ++this.#lines;
      if (this.#skims && line > UNSKIMMED && isChatter(bare) && raw[i + 1]?.[10] === 'T' && raw[i + 1]?.[4] === '-')
        return;
      let taken = false;
      for (const part of recordsInLine(bare)) taken = this.#take(part, line, messages) || taken;
      if (!taken) others.push({ line, text: raw[i] ?? '' });
    });
    return { entries: this.#joiner.release(atEnd), messages, others };
  }

  /** False for a line that is neither the log's nor a message. */
  #take(text: string, line: number, messages: StreamMessage[]): boolean {
    const json = text.includes('"@level"') && !HEAD.test(text) ? this.#parse(text, line) : undefined;
    if (json && isStreamMessage(json)) return messages.push({ line, json }) > 0;
    const entry = json ? entryOfJson(json, line) : entryOfLine(text, line);
    if (!entry) return this.#joiner.continue(text, line);
    this.#joiner.add(entry);
    return true;
  }

  #parse(text: string, line: number): Json | undefined {
    const start = text.search(JSON_LINE);
    const json = start < 0 ? undefined : tryParse(text.slice(start, text.lastIndexOf('}') + 1));
    if (start >= 0 && json === undefined) this.broken.push(line);
    return json === undefined ? undefined : asObject(json);
  }
}

/** Judged by the first line that a program wrote for programs. */
function isFramed(text: string): boolean {
  const found = MACHINE_LINE.exec(text);
  const line = found ? text.slice(text.lastIndexOf('\n', found.index) + 1, found.index + found[0].length) : '';
  return found !== null && !HEAD.test(line) && !line.startsWith('{');
}

/** Line for line. One that was joined to the line before it, or split into several, stays as it was. */
function withoutFraming(text: string, raw: string[]): string[] {
  const bare = [...raw];
  const lines = unframe(text);
  lines.forEach(({ number, text }, i) => {
    if (number <= raw.length && lines[i - 1]?.number !== number && lines[i + 1]?.number !== number)
      bare[number - 1] = text;
  });
  return bare;
}
