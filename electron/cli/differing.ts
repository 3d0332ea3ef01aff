// The terminal and `--json` show the part of a value that differs. The rest may hold a secret that we do not recognise.
import { sharedEnds } from '../../shared/model/collections.ts';
import type { Contrast } from '../../shared/model/finding.ts';
import { embeddedJson } from '../../shared/model/json.ts';
import { formatPath } from '../../shared/model/path.ts';
import {
  children,
  formatValue,
  isPrimitive,
  leaves,
  objectFrom,
  shownBy,
  string,
  type Value,
} from '../../shared/model/value.ts';
import { encodedText } from '../../shared/redact/encoded.ts';
import { differences, type Difference } from '../../shared/values/differences.ts';

export interface Part extends Difference {
  texts: [before: string, after: string];
}

/** Splits into words at the even positions, and what parts them at the odd ones. */
const BETWEEN = /((?:\\[nrt]|\\u00(?:26|3[ce])|[\s"'\\,;&?@={}[\]]|:(?=[\s"\\]))+)/;
const SHORT = 32;
const SLIGHT = 6;
const [FEW_WORDS, MOST_WORDS] = [8, 40];
const LONG = 120;
const BASE64 = /[A-Za-z\d+/]{24,}={0,2}/g;

/** Where the words stand that the other text lacks, and where the two first part unless one only adds to the other. */
function compared(pieces: string[], others: string[]) {
  const { head, tail } = sharedEnds(pieces, others);
  const known = new Set(others);
  const fresh = [...pieces.keys()].filter(
    (i) => i % 2 === 0 && i >= head && i < pieces.length - tail && !known.has(pieces[i] ?? ''),
  );
  return { fresh: fresh.slice(0, MOST_WORDS), first: head + tail < pieces.length ? [head] : [] };
}

/** These words, each after its key, with `…` for the rest. */
function cut(pieces: string[], words: number[]): string {
  const withNeighbours = (i: number) => {
    if (i % 2) return [i - 1, i, ...((pieces[i + 1] ?? '').length < SLIGHT ? [i + 1, i + 2] : [])];
    return [...(/[=:]/.test(pieces[i - 1] ?? '') ? [i - 2] : []), i - 1, i, i + 1];
  };
  const shown = new Set(words.flatMap(withNeighbours));
  const out: string[] = [];
  for (const [i, piece] of pieces.entries()) {
    if (shown.has(i)) out.push(piece);
    else if (piece && out.at(-1) !== '…') out.push('…');
  }
  return out.join('');
}

/** An archive differs all through, and holds all that stayed the same too. */
const decoded = (text: string): string =>
  (encodedText(text) ?? text).replace(
    BASE64,
    (digits) =>
      encodedText(digits) ?? (digits.length > LONG || digits.startsWith('H4sI') ? `…${digits.slice(-12)}` : digits),
  );

function cutBoth(first: string, second: string): Part['texts'] {
  const [one, other] = [decoded(first).split(BETWEEN), decoded(second).split(BETWEEN)];
  const [left, right] = [compared(one, other), compared(other, one)];
  // Where only the order or the layout differs, the first place shows that.
  const which = left.fresh.length + right.fresh.length > 0 ? 'fresh' : 'first';
  return [cut(one, left[which]), cut(other, right[which])];
}

function withStrings(value: Value, change: (text: string) => string): Value {
  const inner = (part: Value) => withStrings(part, change);
  if (value.kind === 'object') return { ...value, members: objectFrom(value.members, inner).members };
  if (value.kind === 'sequence') return { ...value, items: value.items.map(inner) };
  if (value.kind === 'unrecorded') return value.shown ? { ...value, shown: inner(value.shown) } : value;
  return value.kind === 'string' ? { ...value, value: change(value.value) } : value;
}

/** With nothing to hold it against, no part of a script or a document is known to be the one that differs. */
function outline(whole: string): string {
  const text = decoded(whole).trimEnd();
  const isDocument = text.includes('\n') || text.split(BETWEEN).length > 2 * FEW_WORDS;
  return whole.length <= SHORT ? whole : isDocument ? `${text.slice(0, SLIGHT)}…` : text;
}

const isFlat = (value: Value) => children(value).every(([, part]) => isPrimitive(part));

function textsOf(before: Value, after: Value): Part['texts'] {
  const whole: Part['texts'] = [formatValue(before), formatValue(after)];
  const [first, second] = [before, after].map(shownBy);
  if (whole.every(({ length }) => length <= SHORT)) return whole;
  if (before.kind === 'sequence' && after.kind === 'sequence' && !isFlat(before)) return cutBoth(...whole);
  if (first?.kind !== 'string' || second?.kind !== 'string')
    return [formatValue(withStrings(before, outline)), formatValue(withStrings(after, outline))];
  // Layout would hide the one place where two JSON texts spell a value differently.
  const [json, otherJson] = [first, second]
    .map((value) => embeddedJson(value))
    .map((value) => value && formatValue(value));
  if (json && otherJson && json !== otherJson) return cutBoth(json, otherJson);
  const [one, other] = cutBoth(first.value, second.value);
  return [formatValue(string(one)), formatValue(string(other))];
}

/** One new item shifts the rest of a list, whose texts then differ in place alone. The first part shows that. */
function withoutShifted(parts: Difference[]): Difference[] {
  const textsIn = (side: 'before' | 'after') =>
    new Set(
      parts.flatMap((part) => leaves(part[side]).flatMap(([, leaf]) => (leaf.kind === 'string' ? leaf.value : []))),
    );
  const [earlier, later] = [textsIn('before'), textsIn('after')];
  const hidden = (value: Value) =>
    withStrings(value, (text) => (text.length > SLIGHT && earlier.has(text) && later.has(text) ? '…' : text));
  return parts.map((part, index) =>
    index > 0 && part.path.some((step) => typeof step === 'number')
      ? { ...part, before: hidden(part.before), after: hidden(part.after) }
      : part,
  );
}

export function differingParts({ from, to }: Contrast): Part[] {
  const found = differences(from.value, to.value, 'json');
  return (found.length > 0 ? withoutShifted(found) : [{ path: [], before: from.value, after: to.value }]).map(
    (part) => ({ ...part, texts: textsOf(part.before, part.after) }),
  );
}

/** One side of them all: the value, or `{ a.b = 1, … }` for parts of one. */
export const formatSide = (parts: Part[], side: 0 | 1): string =>
  parts.length === 1 && parts[0]?.path.length === 0
    ? parts[0].texts[side]
    : `{ ${parts.map(({ path, texts }) => `${formatPath(path)} = ${texts[side]}, `).join('')}… }`;
