import type { Attempt } from '../../model/apply.ts';
import { uniqueBy } from '../../model/collections.ts';
import { formatPath, type Path } from '../../model/path.ts';
import { markSensitive, NULL, string, UNKNOWN, UNRECORDED, type Value } from '../../model/value.ts';
import { unflatten } from '../flatmap.ts';
import { STRING_PATTERN, unquote } from '../go/string.ts';
import { withoutUnchanged } from './unchanged.ts';

/** One key of a diff of 0.11 and older. */
export interface FlatChange {
  key: string;
  before: Value;
  after: Value;
  forces: boolean;
}

/** A segment this large is a set element's hash, not a position. */
const SMALLEST_HASH = 1000;
const ELEMENT = /^~?-?\d+$/;

/** An interpolation that is still there has not been resolved yet. */
export const plannedString = (text: string): Value => (text.includes('${') ? UNKNOWN : string(text));

const VALUE = `${STRING_PATTERN}|<computed>|<sensitive>`;
const LINE = new RegExp(String.raw`^(\S.{0,300}?): +(?:(${VALUE}) => )?(${VALUE})((?: \([a-z ]+\))*)$`);

function printed(text: string, read: (text: string) => Value): Value {
  if (/^"?<computed>"?$/.test(text)) return UNKNOWN;
  return /^"?<sensitive>"?$/.test(text) ? markSensitive(UNRECORDED) : read(unquote(text));
}

/** Reads `key: "old" => "new" (forces new resource)`, or `key: "new"`. */
export function readFlatChange(text: string): FlatChange | undefined {
  const [, key, old = '""', value, notes = ''] = LINE.exec(text.trim()) ?? [];
  if (key === undefined || value === undefined) return undefined;
  return {
    key,
    before: printed(old, string),
    after: printed(value, plannedString),
    forces: notes.includes('forces new resource'),
  };
}

const isPosition = (segment: string): boolean => /^\d+$/.test(segment) && Number(segment) < SMALLEST_HASH;

/** The steps that a flatmap key spells, up to the first set. */
export function pathOfKey(key: string): Path {
  const segments = key.replace(/\.[#%]$/, '').split('.');
  const path: (string | number)[] = [];
  for (const [i, segment] of segments.entries()) {
    if (isPosition(segment)) path.push(Number(segment));
    else if (ELEMENT.test(segment)) break;
    // A name straight after a name is a map's key, and those are not escaped.
    else if (typeof path.at(-1) === 'string') return [...path, segments.slice(i).join('.')];
    else path.push(segment);
  }
  return path;
}

export const distinctPaths = (paths: Path[]): Path[] => uniqueBy(paths, formatPath);

/** Every element that a key lies in: `rule.12.port.0` is in `rule.12` and in `rule.12.port.0`. */
const elementsOf = (key: string) =>
  [...key.matchAll(/\.(~?-?\d+)(?=\.|$)/g)].map(({ 0: all, 1: segment = '', index }) => ({
    name: key.slice(0, index + all.length),
    count: `${key.slice(0, index)}.#`,
    position: isPosition(segment) ? Number(segment) : Infinity,
  }));

/** A diff cannot say that an element is absent: it gives each of the element's keys a zero value instead. */
function present(changes: FlatChange[], side: 'before' | 'after'): [string, Value][] {
  const isBlank = ({ key, before, after }: FlatChange): boolean => {
    const value = side === 'before' ? before : after;
    if (value.kind !== 'string') return value.kind === 'null' || value.kind === 'unrecorded';
    const zeroed = side === 'after' && !(before.kind === 'string' && before.value === '');
    return (
      value.value === '' || (value.value === '0' && /\.[#%]$/.test(key)) || (zeroed && /^(0|false)$/.test(value.value))
    );
  };
  const values = new Map(changes.map((change) => [change.key, change[side]]));
  const filled = new Set(
    changes.flatMap((change) => (isBlank(change) ? [] : elementsOf(change.key).map(({ name }) => name))),
  );
  const lengthOf = (count: string): number => {
    const value = values.get(count);
    return value?.kind === 'string' ? Number(value.value) : value?.kind === 'null' ? 0 : SMALLEST_HASH;
  };
  return [...values]
    .filter(([key]) =>
      elementsOf(key).every(({ name, count, position }) => filled.has(name) || position < lengthOf(count)),
    )
    .map(([key, value]) => [key, /\.[#%]$/.test(key) && lengthOf(key) === 0 ? string('0') : value]);
}

/** Both sides of a diff. It lists changed keys only, so the rest is `UNCHANGED`. */
export const attemptOf = (changes: FlatChange[]): Attempt => ({
  before: unflatten(present(changes, 'before'), { partial: true }),
  after: unflatten(present(changes, 'after'), { partial: true }),
  forcedBy: forcedBy(changes),
});

/** In a diff that is cut off, a key that is not listed may still have changed. */
export const cutShort = ({ before, after, forcedBy }: Attempt): Attempt => ({
  before: withoutUnchanged(before),
  after: withoutUnchanged(after),
  forcedBy,
});

/** `id` is marked whenever anything else is. */
export const forcedBy = (changes: FlatChange[]): Path[] =>
  distinctPaths(changes.flatMap(({ key, forces }) => (forces && key !== 'id' ? [pathOfKey(key)] : [])));

/** A new object has nothing that could be unchanged. */
export const creationOf = (changes: FlatChange[]): Attempt => ({
  before: NULL,
  after: unflatten(changes.map(({ key, after }) => [key, after])),
  forcedBy: [],
});
