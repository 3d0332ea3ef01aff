import Big from 'big.js';
import { isPrimitive, number, type Value } from '../../model/value.ts';
import { compareText } from './collection.ts';
import { invalid, unsupported } from './compute.ts';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,9})?$/i;
const TRUTHS = new Map(Object.entries({ true: true, false: false, 1: true, 0: false }));

/** These convert as Terraform does, and throw `Invalid` where it cannot. */
export const asText = (value: Value): string => (isPrimitive(value) ? String(value.value) : invalid());

export function asDecimal(value: Value): string {
  if (value.kind === 'number') return value.value;
  return value.kind === 'string' && DECIMAL.test(value.value)
    ? number(value.value.replace(/^\+/, '')).value
    : invalid();
}

export function asBigInt(value: Value): bigint {
  const decimal = asDecimal(value);
  return decimal.includes('e') ? unsupported() : decimal.includes('.') ? invalid() : BigInt(decimal);
}

export const asInteger = (value: Value): number => Number(asBigInt(value));

export const truthOf = (value: Value): boolean | undefined =>
  isPrimitive(value) ? TRUTHS.get(String(value.value)) : undefined;

export const asBool = (value: Value): boolean => truthOf(value) ?? invalid();

export const asItems = (value: Value): readonly Value[] => (value.kind === 'sequence' ? value.items : invalid());

export const sortedMembers = (value: Value): [string, Value][] =>
  value.kind === 'object' ? Object.entries(value.members).sort(([a], [b]) => compareText(a, b)) : invalid();

/** Equal for equal values, whatever their marks. */
export function fingerprint(value: Value): string {
  if (value.kind === 'sequence') return `[${value.items.map((item) => `${fingerprint(item)};`).join('')}]`;
  if (value.kind === 'object') {
    const members = sortedMembers(value).map(([key, member]) => `${JSON.stringify(key)}:${fingerprint(member)};`);
    return `<${members.join('')}>`;
  }
  return value.kind === 'string' ? JSON.stringify(value.value) : isPrimitive(value) ? String(value.value) : value.kind;
}

/** The order of a set's elements. */
export function compareValues(first: Value, second: Value): number {
  if (first.kind === 'number' && second.kind === 'number') return new Big(first.value).cmp(second.value);
  if (first.kind === 'string' && second.kind === 'string') return compareText(first.value, second.value);
  const last = (value: Value) => Number(['null', 'unknown', 'unrecorded'].includes(value.kind));
  return last(first) - last(second) || compareText(fingerprint(first), fingerprint(second));
}
