// The terminal and `--json` show the part of a value that differs. The rest may hold a secret that we do not recognise.
import type { Contrast } from '../../shared/model/finding.ts';
import { embeddedJson } from '../../shared/model/json.ts';
import { formatPath } from '../../shared/model/path.ts';
import { formatValue, string, type Value } from '../../shared/model/value.ts';
import { encodedText } from '../../shared/redact/encoded.ts';
import { differences, type Difference } from '../../shared/values/differences.ts';

export interface Part extends Difference {
  texts: [before: string, after: string];
}

/** Splits into words at the even positions, and what parts them at the odd ones. */
const BETWEEN = /((?:\\[nrt]|\\u00(?:26|3[ce])|[\s"'\\,;&?@={}[\]]|:(?=[\s"\\]))+)/;
const SHORT = 32;
const SLIGHT = 6;
const MOST_WORDS = 40;

/** The words that the other text lacks, each after its key, with `…` for the rest. */
function cut(pieces: string[], others: string[]): string {
  const most = Math.min(pieces.length, others.length);
  let [head, tail] = [0, 0];
  while (head < most && pieces[head] === others[head]) head++;
  while (head + tail < most && pieces.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const known = new Set(others);
  const fresh = [...pieces.keys()].filter(
    (i) => i % 2 === 0 && i >= head && i < pieces.length - tail && !known.has(pieces[i] ?? ''),
  );
  // Where only the order or the layout differs, the first place shows that.
  const words = fresh.length > 0 ? fresh.slice(0, MOST_WORDS) : head + tail < pieces.length ? [head] : [];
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

function cutBoth(first: string, second: string): Part['texts'] {
  const [one, other] = [first.split(BETWEEN), second.split(BETWEEN)];
  return [cut(one, other), cut(other, one)];
}

function textsOf(before: Value, after: Value): Part['texts'] {
  const whole: Part['texts'] = [formatValue(before), formatValue(after)];
  const [first, second] = [before, after].map((value) => (value.kind === 'unrecorded' && value.shown) || value);
  if (first?.kind !== 'string' || second?.kind !== 'string' || whole.every(({ length }) => length <= SHORT))
    return whole;
  // Layout would hide the one place where two JSON texts spell a value differently.
  const [json, otherJson] = [first, second]
    .map((value) => embeddedJson(value))
    .map((value) => value && formatValue(value));
  if (json && otherJson && json !== otherJson) return cutBoth(json, otherJson);
  const [one, other] = cutBoth(encodedText(first.value) ?? first.value, encodedText(second.value) ?? second.value);
  return [formatValue(string(one)), formatValue(string(other))];
}

export function differingParts({ from, to }: Contrast): Part[] {
  const found = differences(from.value, to.value, 'json');
  return (found.length > 0 ? found : [{ path: [], before: from.value, after: to.value }]).map(
    ({ path, before, after }) => ({ path, before, after, texts: textsOf(before, after) }),
  );
}

/** One side of them all: the value, or `{ a.b = 1, … }` for parts of one. */
export const formatSide = (parts: Part[], side: 0 | 1): string =>
  parts.length === 1 && parts[0]?.path.length === 0
    ? parts[0].texts[side]
    : `{ ${parts.map(({ path, texts }) => `${formatPath(path)} = ${texts[side]}, `).join('')}… }`;
