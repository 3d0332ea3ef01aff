// Joins a log's lines into records.
import { LIMITS } from '../../model/limits.ts';
import type { Entry } from './entry.ts';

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

export class Joiner {
  readonly #entries: Entry[] = [];
  /** The record on the line before, and what a further line of it looks like. */
  #open?: Entry;
  #further?: RegExp | null;

  /** The line of the first record that is still held back. */
  get firstHeld(): number {
    return this.#entries[0]?.line ?? Infinity;
  }

  /** Takes a line that has a prefix. */
  add(entry: Entry): void {
    const print =
      continuesPrint(entry) && this.#entries.slice(-HELD_BACK).findLast(({ plugin }) => plugin === entry.plugin);
    if (print && print.plain) return append(print, entry.text);
    this.#entries.push(entry);
    this.#open = entry.fields ? undefined : entry;
    this.#further = undefined;
  }

  /** Takes a line that has none, and tells whether it is the log's. */
  continue(text: string, line: number): boolean {
    const open = this.#open;
    if (open && !CONSOLE_OUTPUT.test(text)) {
      if (this.#further === undefined) this.#further = furtherLinesOf(open);
      if (this.#further?.test(text)) append(open, text);
      else if (REMNANT.test(text)) this.add({ line, level: 'error', text: `…${text}` });
      else this.#open = undefined;
    } else this.#open = undefined;
    return this.#open !== undefined;
  }

  /** Hands over the records that no later line can add to, or at the end all of them. */
  release(atEnd: boolean): Entry[] {
    return this.#entries.splice(0, this.#entries.length - (atEnd ? 0 : HELD_BACK));
  }
}

const continuesPrint = ({ plugin, plain, fields, text }: Entry): boolean =>
  plugin !== undefined && !plain && !fields?.['@caller'] && !STRUCTURED.test(text);

function furtherLinesOf({ text }: Entry): RegExp | null {
  if (LISTS_PROBLEMS.test(text)) return /^ *(?:- |The following problems)/;
  return GOES_ON.test(text) ? /^/ : null;
}

/** A longer record is a dump of something that nothing reads to its end. */
function append(entry: Entry, text: string): void {
  if (entry.text.length < LIMITS.lineBytes) entry.text += `\n${text}`;
}
