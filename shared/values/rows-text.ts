import { structuredPatch } from 'diff';
import { shownText, type Value } from '../model/value.ts';

export interface DiffLine {
  /** `gap` stands for unchanged lines that are left out. */
  is: 'same' | 'added' | 'removed' | 'gap';
  text: string;
}

/** Texts further apart than this many lines are not worth comparing, and take long to. */
const MOST_EDITS = 2000;
const LONGEST_IN_COLUMN = 64;
const SIGNS: Record<string, DiffLine['is']> = { ' ': 'same', '+': 'added', '-': 'removed' };

const hasLines = (text: string) => text.trimEnd().includes('\n');

/** Whether it is a string that does not read well in a narrow column. */
export function isBulky(value: Value): boolean {
  const text = shownText(value) ?? '';
  return text.length > LONGEST_IN_COLUMN || hasLines(text);
}

/** The changed lines with their neighbours; undefined unless both are strings and one has several lines. */
export function diffLines(earlier: Value, later: Value): DiffLine[] | undefined {
  const [from, to] = [shownText(earlier), shownText(later)];
  if (!from || !to || ![from, to].some(hasLines)) return undefined;
  const patch = structuredPatch('', '', from, to, '', '', { context: 2, maxEditLength: MOST_EDITS });
  return patch?.hunks.flatMap(({ oldStart, lines }): DiffLine[] => [
    ...(oldStart > 1 ? [{ is: 'gap' as const, text: '' }] : []),
    ...lines.flatMap((line) => {
      const is = SIGNS[line.charAt(0)];
      return is ? [{ is, text: line.slice(1) }] : [];
    }),
  ]);
}

/** Splits `text` into what it shares with `other` at the start, the whole words that differ, and the shared end. */
export function splitDifference(text: string, other: string): [string, string, string] {
  const shortest = Math.min(text.length, other.length);
  const inWord = (index: number) => /[\p{L}\p{N}\p{Surrogate}]/u.test(text.charAt(index));
  let start = 0;
  while (start < shortest && text[start] === other[start]) start++;
  let end = text.length;
  while (text.length - end < shortest - start && text[end - 1] === other[other.length - text.length + end - 1]) end--;
  while (inWord(start - 1)) start--;
  while (inWord(end)) end++;
  return [text.slice(0, start), text.slice(start, end), text.slice(end)];
}
