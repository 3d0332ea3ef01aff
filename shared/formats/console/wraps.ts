import { BOUNDARY, headOf, isBlank, type Line } from './lines.ts';
import { isErrorWord } from './vocabulary.ts';

const NARROWEST = 40;
const WIDEST = 400;

/** What starts a line of its own, even after one that happens to fill the width. */
const FRESH = /^\s*│|^ {2,}(?:[#+~-] |[}\]]|Diff |Mismatch |Resource ID|[\w.#%-]+(?::| +=) )/;

/** Terraform breaks only at spaces, and never inside a plan's value or a diff of 0.11. */
function isBroken(line: string, next: string): boolean {
  if (line.length < NARROWEST || line.length > WIDEST || !/^\S/.test(next)) return false;
  // Lines that start alike still have their prefix, which was added after the wrapping.
  if (next.startsWith(line.slice(0, 2))) return false;
  const [start] = /[A-Za-z]+$/.exec(line.slice(-20)) ?? [];
  const [end] = /^[A-Za-z]+/.exec(next) ?? [];
  if (start && end && isErrorWord(start + end) && !(isErrorWord(start) && isErrorWord(end))) return true;
  if (line.includes('NewComputed:')) return !/(?:,|interface|\})$/.test(line);
  return /^ .*(?:[=>:] )"[^"]*$/.test(line) && /^[^"]*"(?:$| -> | => | # | \()/.test(next);
}

/** The width at which a terminal cut the lines, if it did. Equal lengths alone prove nothing: plans are full of them. */
function wrapWidth(lines: Line[]): number | undefined {
  const votes = new Map<number, number>();
  let longest = 0;
  for (const [i, { text }] of lines.entries()) {
    longest = Math.max(longest, text.length);
    if (isBroken(text, lines[i + 1]?.text ?? '')) votes.set(text.length, (votes.get(text.length) ?? 0) + 1);
  }
  if (votes.has(longest)) return longest;
  const [width, count = 0] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
  return count > 2 ? width : undefined;
}

/** Joins lines that a terminal broke at its right edge. */
export function mendWraps(lines: Line[]): Line[] {
  const width = wrapWidth(lines);
  if (width === undefined) return lines;
  const mended: Line[] = [];
  for (const [i, line] of lines.entries()) {
    const { text, unit } = line;
    const open = lines[i - 1]?.text.length === width ? mended.at(-1) : undefined;
    if (open && open.unit === unit && !isBlank(text) && !FRESH.test(text) && !BOUNDARY.test(headOf(text)))
      open.text += text;
    else mended.push({ ...line });
  }
  return mended;
}
