// The ways in which JSON formats add types, unknowns and sensitive marks to plain values.
import { fromJson, isJsonObject } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import { markSensitive, number, object, objectFrom, sequence, UNKNOWN, type Value } from '../model/value.ts';
import { asArray, asObject, type Json } from './loose.ts';

const member = (json: unknown, key: string): unknown =>
  isJsonObject(json) && Object.hasOwn(json, key) ? json[key] : undefined;

/** Plan JSON and `show -json` mirror a value's shape, with `true` wherever it is unknown or sensitive. */
export function fromMirrored(json: unknown, sensitive: unknown, unknown?: unknown): Value {
  if (sensitive === true) return markSensitive(fromMirrored(json, false, unknown));
  if (unknown === true) return UNKNOWN;
  if (!sensitive && !unknown) return fromJson(json);
  if (Array.isArray(json)) {
    // A list holds null for an unknown item. In 0.12 a set holds nothing for one, and they come last.
    const length = Math.max(json.length, asArray(unknown).lastIndexOf(true) + 1);
    return sequence(
      Array.from({ length }, (_, i) => fromMirrored(json[i], asArray(sensitive)[i], asArray(unknown)[i])),
    );
  }
  if (!isJsonObject(json)) return fromJson(json);
  // An unknown member is left out of the value itself.
  const omitted = Object.keys(asObject(unknown)).filter((key) => member(unknown, key) && !Object.hasOwn(json, key));
  const read = (part: unknown, key: string) => fromMirrored(part, member(sensitive, key), member(unknown, key));
  if (omitted.length === 0) return objectFrom(json, read);
  return object([...Object.keys(json), ...omitted].sort().map((key) => [key, read(member(json, key), key)]));
}

/** A state's attributes, where a value of dynamic type is wrapped as `{ value, type }`. */
export function fromStored(json: unknown): Value {
  if (Array.isArray(json)) return sequence(json.map(fromStored));
  if (!isJsonObject(json)) return fromJson(json);
  if (isWrapper(json)) return withType(fromJson(json.value), json.type);
  return objectFrom(json, fromStored);
}

/** A block may have just these two arguments, but then Terraform sorts them and `type` comes first. */
function isWrapper(json: Json): boolean {
  if (!('type' in json && 'value' in json)) return false;
  const keys = Object.keys(json);
  if (keys.length !== 2) return false;
  return Array.isArray(json.type)
    ? json.type.length === 2 && ['list', 'set', 'map', 'tuple', 'object'].includes(json.type[0])
    : keys[0] === 'value' && ['string', 'number', 'bool', 'dynamic'].some((name) => name === json.type);
}

/** Adds what type JSON reveals: which sequences are sets, and which strings are numbers that msgpack could not hold. */
export function withType(value: Value, type: unknown): Value {
  if (type === 'number' && value.kind === 'string' && /^-?\d+(\.\d+)?$/.test(value.value)) return number(value.value);
  if (!Array.isArray(type)) return value;
  const [kind, inner] = type as unknown[];
  if (value.kind === 'sequence') {
    const items = value.items.map((item, i) => withType(item, kind === 'tuple' ? asArray(inner)[i] : inner));
    return sequence(items, kind === 'set' ? 'set' : 'list');
  }
  if (value.kind !== 'object') return value;
  return objectFrom(value.members, (part, key) => withType(part, kind === 'map' ? inner : member(inner, key)));
}

/** A path that cannot be followed into a sequence names a set's element by value, so it marks the whole. */
export function markPaths(value: Value, paths: Path[], depth = 0): Value {
  if (paths.length === 0) return value;
  const below = new Map<unknown, Path[]>();
  for (const path of paths) {
    const step = path[depth];
    if (step === undefined || (value.kind === 'sequence' && typeof step !== 'number')) return markSensitive(value);
    if (!below.get(step)?.push(path)) below.set(step, [path]);
  }
  const mark = (part: Value, step: unknown) => markPaths(part, below.get(step) ?? [], depth + 1);
  if (value.kind === 'sequence') return { ...value, items: value.items.map(mark) };
  if (value.kind !== 'object') return markSensitive(value);
  return objectFrom(value.members, mark);
}

export const markIf = (sensitive: unknown, value: Value): Value => (sensitive ? markSensitive(value) : value);
