// Which text is new in a value, and whether a named value supplies it.
import { diffArrays } from 'diff';
import { isPrimitive, leaves, primitiveText, shownBy, type Value } from '../model/value.ts';
import { isBlank } from '../values/compare.ts';
import { structureOf } from '../values/decode.ts';
import { differences } from '../values/differences.ts';

const WORD = /[\p{L}\p{N}_]+/gu;
const TOKEN = /[\p{L}\p{N}_]+|[^]/gu;
/** Texts that differ by more tokens than this are taken to differ as a whole. */
const MOST_EDITS = 200;
const MOST_HUNKS = 12;

/** A text, and the stretch of it that is new. */
export interface Stretch {
  text: string;
  start: number;
  end: number;
}

export interface Hunk {
  kind: 'added' | 'removed' | 'changed';
  /** None where something is removed, or hidden. */
  stretches: Stretch[];
  /** The words that it takes away. */
  lost: string[];
  /** A whole entry is removed, and not some words of a text. */
  isEntry?: boolean;
}

/** The words of all that a value holds, encoded or not; or each text as a `whole`. */
export function wordsIn(value: Value, as?: 'whole'): string[] {
  return leaves(value).flatMap(([, leaf]) => {
    const inner = structureOf(leaf) ?? (leaf.kind === 'unrecorded' ? leaf.shown : undefined);
    if (inner) return wordsIn(inner, as);
    const text = primitiveText(leaf) ?? '';
    return as ? (text ? [text] : []) : (text.match(WORD) ?? []);
  });
}

/** Whether two primitives may be versions of one another. */
export function resembles(first: Value, second: Value): boolean {
  if (first.kind !== 'string' || second.kind !== 'string') return first.kind === second.kind;
  const words = new Set(wordsIn(first));
  return wordsIn(second).some((word) => words.has(word));
}

const entire = (text: string): Stretch => ({ text, start: 0, end: text.length });

function textHunks(before: string, text: string): Hunk[] {
  const changes = diffArrays(before.match(TOKEN) ?? [], text.match(TOKEN) ?? [], { maxEditLength: MOST_EDITS });
  if (!changes) return [{ kind: 'changed', stretches: [entire(text)], lost: [] }];
  const runs: { start: number; end: number; gone: string }[] = [];
  let position = 0;
  for (const { value, added, removed } of changes) {
    const [start, end] = [position, (position += removed ? 0 : value.join('').length)];
    if (!added && !removed) continue;
    const last = runs.at(-1);
    const gone = removed ? value.join('') : '';
    if (last?.end === start) Object.assign(last, { end, gone: last.gone + gone });
    else runs.push({ start, end, gone });
  }
  return runs.map(({ start, end, gone }) => ({
    kind: start === end ? 'removed' : gone ? 'changed' : 'added',
    stretches: start === end ? [] : [{ text, start, end }],
    lost: gone.match(WORD) ?? [],
  }));
}

export function hunksOf(old: Value, fresh: Value): Hunk[] {
  const [before, after] = [shownBy(old), shownBy(fresh)];
  const [from, to] = [structureOf(before) ?? before, structureOf(after) ?? after];
  const parts = isPrimitive(from) || isPrimitive(to) ? [] : differences(from, to).filter(({ path }) => path.length > 0);
  if (parts.length > 0) return parts.slice(0, MOST_HUNKS).flatMap((part) => hunksOf(part.before, part.after));
  if (before.kind === 'string' && after.kind === 'string' && before.value && after.value)
    return textHunks(before.value, after.value).slice(0, MOST_HUNKS);
  const isAbsent = (value: Value) => isBlank(value) && !isPrimitive(value);
  const kind =
    before.kind === 'null'
      ? 'added'
      : after.kind === 'null'
        ? 'removed'
        : isAbsent(before)
          ? 'added'
          : isAbsent(after)
            ? 'removed'
            : 'changed';
  return [{ kind, stretches: wordsIn(after, 'whole').map(entire), lost: wordsIn(before), isEntry: kind === 'removed' }];
}

const isWordAt = (text: string, index: number) => /[\p{L}\p{N}_]/u.test(text[index] ?? '');

/** A part `fills` a stretch if it lies there and leaves no word of it over; else it may only `touch` it. */
export function bearing(part: string, { text, start, end }: Stretch): 'fills' | 'touches' | undefined {
  let found: 'touches' | undefined;
  for (
    let at = text.indexOf(part, start - part.length + 1);
    part && at >= 0 && at < end;
    at = text.indexOf(part, at + 1)
  ) {
    const past = at + part.length;
    if ((isWordAt(text, at - 1) && isWordAt(text, at)) || (isWordAt(text, past - 1) && isWordAt(text, past))) continue;
    if (!(text.slice(start, Math.max(start, at)) + text.slice(past, Math.max(past, end))).match(WORD)) return 'fills';
    found = 'touches';
  }
  return found;
}

export const newWords = ({ stretches }: Hunk): string[] =>
  stretches.flatMap(({ text, start, end }) => text.slice(start, end).match(WORD) ?? []);

/** Whether source text spells out all the words that are new. */
export const spells = (source: string, hunk: Hunk): boolean => hasWords(source, newWords(hunk));

export function hasWords(source: string, words: string[]): boolean {
  const written = new Set(source.match(WORD));
  return words.length > 0 && words.every((word) => written.has(word));
}
