import { LIMITS, Refusal } from '../../model/limits.ts';
import { BOUNDARY, headOf, indentOf, type Line } from './lines.ts';

/** One line of a plan's body; a heredoc is one row. */
export interface Row {
  /** `+`, `-`, `~`, or empty for what belongs to both sides. */
  symbol: string;
  /** Without the symbol and the trailing comments. */
  text: string;
  forces: boolean;
  heredoc?: Heredoc;
}

export interface Heredoc {
  lines: { symbol: string; text: string }[];
  /** What follows `EOT`; absent where the text ends first. */
  after?: string;
}

/** Pull-request bots move the symbol to the left edge, and some write `!` for `~`. */
const LEAD = /^\s*(?:([-+~!])\s+)?/;
const NOTES = / # (?:forces replacement|whitespace changes(?: force replacement)?)(?= #| -> |,?$)/g;

function rowOf(line: string): Row & { column: number } {
  const [lead = '', symbol = ''] = LEAD.exec(line) ?? [];
  const noted = line.slice(lead.length).trimEnd();
  const text = noted.includes(' # ') ? noted.replace(NOTES, '') : noted;
  const forces = text !== noted && /replacement\b/.test(noted.slice(-50));
  return { symbol: symbol === '!' ? '~' : symbol, text, forces, column: lead.length };
}

/** A heredoc's text can imitate anything, so only the column tells its symbols and its end. */
function readHeredoc(lines: Line[], start: number, column: number): Heredoc & { end: number } {
  const margin = column + 4;
  const body: Heredoc['lines'] = [];
  for (let i = start; i < lines.length; i++) {
    const text = lines[i]?.text ?? '';
    const gutter = text.slice(0, margin).trim();
    if (gutter === '' || gutter === '+' || gutter === '-') body.push({ symbol: gutter, text: text.slice(margin) });
    else if (/^\s*EOT\b/.test(text)) return { lines: body, after: text.slice(indentOf(text) + 3), end: i + 1 };
    else if (indentOf(text) < column && BOUNDARY.test(headOf(text))) return { lines: body, end: i };
    // The indentation was lost in pasting.
    else body.push({ symbol: /^\s*([-+]) /.exec(text)?.[1] ?? '', text: text.replace(/^\s*(?:[-+] )?/, '') });
  }
  return { lines: body, end: lines.length };
}

export const opens = (text: string): boolean => '{[('.includes(text.at(-1) ?? ' ') && !text.startsWith('#');
export const closes = (text: string): boolean => '}])'.includes(text[0] ?? ' ');

/**
 * The rows from `start` to the bracket that closes the first of them, or to where something else begins.
 * An output's value may be a single row.
 */
export function readRows(lines: Line[], start: number): { rows: Row[]; end: number } {
  const rows: Row[] = [];
  let [i, depth] = [start, 0];
  do {
    const line = lines[i]?.text;
    if (line === undefined || (!line.startsWith('    ') && rows.length > 0 && BOUNDARY.test(headOf(line)))) break;
    const row = rowOf(line);
    i++;
    // A value on the last line of an open body may be cut short.
    if (row.text === '' || (i === lines.length && depth > 0 && !closes(row.text))) continue;
    rows.push(row);
    if (closes(row.text)) depth--;
    if (opens(row.text)) depth++;
    else if (row.text.endsWith('EOT') && /<<[-~]?EOT$/.test(row.text)) {
      const { end, ...heredoc } = readHeredoc(lines, i, row.column);
      const after = rowOf(`EOT${heredoc.after ?? ''}`);
      row.heredoc = { lines: heredoc.lines, after: heredoc.after === undefined ? undefined : after.text.slice(3) };
      row.forces ||= after.forces;
      if (opens(after.text)) depth++;
      i = end;
    }
    if (depth > LIMITS.depth) throw new Refusal(`A value in a plan is nested more than ${LIMITS.depth} levels deep.`);
  } while (depth > 0);
  return { rows, end: i };
}
