import { isLosslessNumber, parse } from 'lossless-json';
import { LIMITS, Refusal } from './limits.ts';
import { bool, NULL, number, object, sequence, string, type Value } from './value.ts';

/** A number token that a double may round. */
const LONG_NUMBER = /(?:^|[:,[])\s*-?[\d.]{16}/;

/** `JSON.parse`, unless that would round a number; such numbers are kept for `fromJson`. Throws on bad syntax. */
export const parseJson = (text: string): unknown =>
  LONG_NUMBER.test(text) ? parse(text, null, { onDuplicateKey: ({ newValue }) => newValue }) : JSON.parse(text);

export function fromJson(json: unknown, depth = 0): Value {
  if (typeof json === 'string') return string(json);
  if (typeof json === 'number') return number(json);
  if (typeof json === 'boolean') return bool(json);
  if (json === null || typeof json !== 'object') return NULL;
  if (isLosslessNumber(json)) return number(json.value);
  if (depth > LIMITS.depth) throw new Refusal(`values nest deeper than the limit of ${LIMITS.depth} levels`);
  if (Array.isArray(json)) return sequence(json.map((item) => fromJson(item, depth + 1)));
  return object(Object.entries(json).map(([key, member]) => [key, fromJson(member, depth + 1)]));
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
