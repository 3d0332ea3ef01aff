import { LIMITS, Refusal } from './limits.ts';
import { bool, NULL, number, objectFrom, sequence, string, UNRECORDED, type Value } from './value.ts';

/** Digits that a double may round. Spelled out, V8 skips ahead and scans ten times as fast as with `{16,}`. */
const LONG_DIGITS = new RegExp(`${'[\\d.]'.repeat(16)}+(?:[eE][+-]?\\d+)?`, 'g');
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

/** The only key of an object that stands for a number too long for a double. */
const EXACT = '\0number';

/** `JSON.parse`, except that numbers which it would round are kept for `fromJson`. Throws on bad syntax. */
export function parseJson(text: string): unknown {
  const isQuoted = quoteCounter(text);
  const parts: string[] = [];
  let copied = 0;
  for (const { 0: digits, index } of text.matchAll(LONG_DIGITS)) {
    const [start, end] = [text[index - 1] === '-' ? index - 1 : index, index + digits.length];
    const token = text.slice(start, end);
    const standsAlone = /^[\s:,[]?$/.test(text[start - 1] ?? '') && NUMBER.test(token);
    if (!standsAlone || String(Number(token)) === token || isQuoted(start)) continue;
    parts.push(text.slice(copied, start), JSON.stringify({ [EXACT]: token }));
    copied = end;
  }
  return JSON.parse(parts.join('') + text.slice(copied));
}

/** Tells, for rising positions, whether each lies inside a string. */
function quoteCounter(text: string): (position: number) => boolean {
  let quote = text.indexOf('"');
  let inside = false;
  return (position) => {
    for (; quote >= 0 && quote < position; quote = text.indexOf('"', quote + 1)) {
      let backslashes = 0;
      while (text[quote - 1 - backslashes] === '\\') backslashes++;
      if (backslashes % 2 === 0) inside = !inside;
    }
    return inside;
  };
}

export function checkDepth(depth: number): void {
  if (depth > LIMITS.depth) throw new Refusal(`values nest deeper than the limit of ${LIMITS.depth} levels`);
}

/** Whether parsed JSON is an object with members, rather than a long number in disguise. */
export const isJsonObject = (json: unknown): json is Record<string, unknown> =>
  typeof json === 'object' && json !== null && !Array.isArray(json) && exactDigits(json) === undefined;

function exactDigits(json: object): string | undefined {
  const digits = EXACT in json && json[EXACT];
  return typeof digits === 'string' && NUMBER.test(digits) ? digits : undefined;
}

export function fromJson(json: unknown, depth = 0): Value {
  if (typeof json === 'string') return string(json);
  if (typeof json === 'number') return Number.isFinite(json) ? number(json) : UNRECORDED;
  if (typeof json === 'boolean') return bool(json);
  if (json === null || typeof json !== 'object') return NULL;
  const digits = exactDigits(json);
  if (digits) return number(digits);
  checkDepth(depth);
  if (Array.isArray(json)) return sequence(json.map((item) => fromJson(item, depth + 1)));
  return objectFrom(json as Record<string, unknown>, (member) => fromJson(member, depth + 1));
}

/** The structure inside a string that holds a JSON object or array, or that plan text showed as `jsonencode(…)`. */
export function embeddedJson(value: Value): Value | undefined {
  if (value.kind === 'unrecorded') return value.shown?.kind === 'string' ? embeddedJson(value.shown) : value.shown;
  if (value.kind !== 'string' || !/^\s*[[{]/.test(value.value)) return undefined;
  try {
    return fromJson(parseJson(value.value));
  } catch {
    return undefined;
  }
}
