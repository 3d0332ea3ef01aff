// What a state holds of an instance, by the names that a user types.
import type { Resource } from '../model/analysis.ts';
import { formatPath, type Path } from '../model/path.ts';
import { child, children, formatValue, hasUnrecorded, isPrimitive, primitiveText, type Value } from '../model/value.ts';

/** The instance as the latest state has it. An error may give a part of a later value, which no state holds. */
export function storedValueOf({ inState, stages: { actual, prior } }: Resource): Value | undefined {
  if (!inState) return undefined;
  return (actual && !(prior && hasUnrecorded(actual.value)) ? actual : prior)?.value;
}

/** A name goes on into every item of a list, so `ingress.from_port` is that of each rule. */
export function valuesAt(value: Value | undefined, path: Path): Value[] {
  const [step, ...rest] = path;
  if (!value || step === undefined) return value ? [value] : [];
  if (value.kind === 'sequence' && typeof step === 'string') return value.items.flatMap((item) => valuesAt(item, path));
  return valuesAt(child(value, step), rest);
}

/** Unlike a blank, `false` and `0` are values. */
export const isEmpty = (value: Value): boolean =>
  isPrimitive(value)
    ? value.value === ''
    : value.kind !== 'unknown' && value.kind !== 'unrecorded' && children(value).length === 0;

export const textOf = (value: Value): string => primitiveText(value) ?? formatValue(value);

export const cellOf = (value: Value | undefined, path: Path): string =>
  valuesAt(value, path)
    .flatMap((found) => (found.kind === 'null' ? [] : textOf(found)))
    .join(', ');

/** The attributes that hold something, at any depth and without positions. */
export function attributesOf(value: Value, path: Path = [], found = new Set<string>()): Set<string> {
  for (const [step, part] of children(value)) {
    if (isEmpty(part)) continue;
    const inner = typeof step === 'number' ? path : [...path, step];
    if (inner !== path) found.add(formatPath(inner));
    attributesOf(part, inner, found);
  }
  return found;
}
