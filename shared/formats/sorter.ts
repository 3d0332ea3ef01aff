// Tells the lines of a text apart: a CI job or a paste can interleave a debug log, -json messages and console output.
import { formatBytes, LIMITS, Refusal } from '../model/limits.ts';
import { unframe } from './console/unframe.ts';
import { entryOfJson, entryOfLine, HEAD, recordsInLine, type Entry } from './log/entry.ts';
import { asObject, parseDocument } from './loose.ts';
import { isStreamMessage, type StreamMessage } from './stream.ts';

export interface Sorted {
  entries: Entry[];
  messages: StreamMessage[];
  /** Console output and everything else, still in its framing. */
  others: { line: number; text: string }[];
}

const MACHINE_LINE = /\d:\d\d[\d.:+Z-]{0,16} \[(?:TRACE|DEBUG|INFO|WARN|ERROR)\] |\{"@\w+":/;
const JSON_LINE = /\{ ?"(?:@\w+|type)":/;

/** The records that go on over further lines. After most others, a line without a prefix is not the log's. */
const GOES_ON = /[:{[(] ?$|, err: |^(?:\w+ )?HTTP Re|diffs didn't match during apply/;
const LISTS_PROBLEMS = /we are tolerating it|unexpected new value for/;
/** Up to 0.14 a record can lose its start, and with it a part of the address that it names. */
const REMNANT =
  /^(?!Error: )[^\s*│].{0,999}(?:, err: |diffs didn't match during apply)|^\S{0,99} diffs didn't match during/;
const CONSOLE_OUTPUT = new RegExp(
  `^(?:${[
    String.raw`\x1b\[|[╷│╵]|\x60{3}|(?:Error|Warning): |Error (?:applying|running) plan|When (?:expanding|applying) `,
    String.raw`(?:Terraform|OpenTofu) (?:will|used|planned) |An execution plan |Plan: \d|No changes\. |\w+ complete!`,
    String.raw` {2}# \S+ (?:will|must|is|has) |(?:resource|module) "|\S+: (?:Creat|Modif|Destr|Read|Refreshing|Still )\w*[ .]`,
  ].join('|')})`,
);
const STRUCTURED = /^HTTP Re| (?:timestamp|tf_req_id|@caller)=/;

/** Other records can come between the lines of one provider's print; so many are held back for it. */
const HELD_BACK = 32;

/** Takes a text in chunks of any size, and keeps no more of it than a few records. */
export class Sorter {
  #lines = 0;
  /** Lines that start as JSON messages and do not parse. */
  readonly broken: number[] = [];
  #unfinished = '';
  #entries: Entry[] = [];
  /** The record on the line before. */
  #open?: Entry;
  /** What the further lines of `#judged` look like, decided once from its first. */
  #further?: RegExp;
  #judged?: Entry;

  /** The line of the first record that is still held back. */
  get firstHeld(): number {
    return this.#entries[0]?.line ?? Infinity;
  }

  push(chunk: string): Sorted {
    const end = chunk.lastIndexOf('\n');
    const whole = end < 0 ? undefined : this.#unfinished + chunk.slice(0, end);
    this.#unfinished = end < 0 ? this.#unfinished + chunk : chunk.slice(end + 1);
    checkLength(this.#unfinished);
    return this.#sort(whole, HELD_BACK);
  }

  end(): Sorted {
    return this.#sort(this.#unfinished || undefined, 0);
  }

  #sort(text: string | undefined, heldBack: number): Sorted {
    const sorted: Sorted = { entries: [], messages: [], others: [] };
    const raw = text?.split(text.includes('\r') ? /\r?\n/ : '\n') ?? [];
    raw.forEach(checkLength);
    const first = this.#lines + 1;
    const bare = text !== undefined && isFramed(text) ? withoutFraming(text, raw) : raw;
    bare.forEach((text, i) => {
      const taken = recordsInLine(text).filter((part) => this.#take(part, first + i, sorted));
      if (taken.length === 0) sorted.others.push({ line: first + i, text: raw[i] ?? '' });
    });
    this.#lines += raw.length;
    sorted.entries = this.#entries.splice(0, Math.max(0, this.#entries.length - heldBack));
    return sorted;
  }

  /** False for a line that is neither the log's nor a message. */
  #take(text: string, line: number, { messages }: Sorted): boolean {
    let entry = entryOfLine(text, line);
    const start = entry?.time && HEAD.test(text) ? -1 : text.includes('"@level"') ? text.search(JSON_LINE) : -1;
    if (start >= 0) {
      try {
        const json = asObject(parseDocument(text.slice(start, text.lastIndexOf('}') + 1)));
        if (isStreamMessage(json)) return messages.push({ line, json }) > 0;
        entry = entryOfJson(json, line);
      } catch {
        this.broken.push(line);
        entry = undefined;
      }
    }
    if (entry) {
      if (!this.#continuePrint(entry)) this.#entries.push((this.#open = entry));
      return true;
    }
    return this.#continueRecord(text, line);
  }

  #continueRecord(text: string, line: number): boolean {
    const open = this.#open;
    this.#open = undefined;
    if (!open || open.fields || CONSOLE_OUTPUT.test(text)) return false;
    if (open !== this.#judged) [this.#judged, this.#further] = [open, furtherLinesOf(open)];
    if (this.#further?.test(text)) append((this.#open = open), text);
    else if (REMNANT.test(text)) this.#entries.push((this.#open = { line, level: 'error', text: `…${text}` }));
    return this.#open !== undefined;
  }

  #continuePrint(entry: Entry): boolean {
    if (!entry.plugin || entry.plain || entry.fields?.['@caller'] || STRUCTURED.test(entry.text)) return false;
    const print = this.#entries.slice(-HELD_BACK).findLast(({ plugin }) => plugin === entry.plugin);
    if (print?.plain) append(print, entry.text);
    return print?.plain === true;
  }
}

const furtherLinesOf = ({ text }: Entry): RegExp | undefined =>
  LISTS_PROBLEMS.test(text) ? /^ *(?:- |The following problems)/ : GOES_ON.test(text) ? /^/ : undefined;

/** A record that long is a dump of something that nothing reads to its end. */
function append(entry: Entry, text: string): void {
  if (entry.text.length < LIMITS.lineBytes) entry.text += `\n${text}`;
}

function checkLength(line: string): void {
  if (line.length > LIMITS.lineBytes)
    throw new Refusal(`a line is longer than the limit of ${formatBytes(LIMITS.lineBytes)}`);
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
    if (lines[i - 1]?.number !== number && lines[i + 1]?.number !== number) bare[number - 1] = text;
  });
  return bare;
}
