import { checkDepth } from '../model/json.ts';
import { LIMITS } from '../model/limits.ts';
import { NULL, object, sequence, UNCHANGED, UNKNOWN, type Obj, type Value } from '../model/value.ts';

/** What 0.11 and older write for an unknown: as a value, as a count, or inside a longer string. */
const UNKNOWN_UUID = '74D93920-ED26-11E3-AC10-0800200C9A66';

/** No list is this long, and hardly any hash this small. */
const LONGEST_LIST = 1000;

/** What remains of a key below the value being built; null for that value itself. */
type Entry = readonly [rest: string | null, value: Value];

/**
 * Rebuilds a value from the dotted keys of 0.11 and older (`rule.#`, `rule.1924028850.port`, `tags.k8s.io/role`).
 * `partial` is for a diff, which lists changed keys only.
 */
export function unflatten(entries: Iterable<[string, Value]>, { partial = false }: { partial?: boolean } = {}): Obj {
  const rest = partial ? UNCHANGED : undefined;

  const block = (entries: Entry[], depth: number): Obj =>
    object(
      group(entries, firstSegment).map(([name, inner]) => [name, build(inner, depth + 1)]),
      rest,
    );

  function build(entries: Entry[], depth: number, isElement = false): Value {
    checkDepth(depth);
    const [marker, counted] = entries.findLast(([key]) => key === '#' || key === '%') ?? [];
    const inner = entries.filter(([key]) => key !== null && key !== '#' && key !== '%');
    if (counted?.kind === 'unknown') return counted;
    if (!counted && inner.length === 0) return entries.at(-1)?.[1] ?? NULL;
    if (!counted && isElement) return block(inner, depth);
    const count = counted && 'value' in counted && /^\d+$/.test(`${counted.value}`) ? Number(counted.value) : undefined;
    // Versions 1 and 2 count maps with `#` too.
    const numbered = marker !== '%' && inner.every(([key]) => /^~?-?\d+(\.|$)/.test(key ?? ''));
    return numbered ? collection(inner, count, depth) : map(inner, count, depth);
  }

  function map(entries: Entry[], count: number | undefined, depth: number): Obj {
    const members = group(entries, mapKeys(entries));
    return object(
      members.map(([key, inner]) => [key, build(inner, depth + 1)]),
      count === members.length ? undefined : rest,
    );
  }

  function collection(entries: Entry[], count: number | undefined, depth: number): Value {
    const items = new Map(group(entries, firstSegment).map(([key, inner]) => [key, build(inner, depth + 1, true)]));
    const whole = !partial || count === items.size;
    if (items.size === 0) return whole ? sequence([]) : { ...sequence([]), partial };
    // A state's counts can be stale, so there only the elements' keys are trusted.
    const bound = Math.max(items.size, partial ? Math.min(count ?? LONGEST_LIST, LONGEST_LIST) : 0);
    const positions = [...items.keys()].map(Number);
    if (!positions.every((position) => position >= 0 && position < bound)) {
      const set = sequence([...items.values()], 'set');
      return whole ? set : { ...set, partial };
    }
    const length = count === undefined ? positions.reduce((last, at) => Math.max(last, at)) + 1 : bound;
    return sequence(
      Array.from({ length }, (_, position) => items.get(String(position)) ?? UNCHANGED),
      'list',
    );
  }

  return block(
    Array.from(entries, ([key, value]) => [key, isPlaceholder(value) ? UNKNOWN : value]),
    0,
  );
}

const isPlaceholder = (value: Value): boolean => value.kind === 'string' && value.value.includes(UNKNOWN_UUID);

const firstSegment = (key: string): string => key.split('.', 1)[0] ?? '';

/** Map keys are not escaped, so a key runs to the end unless a count shows that a collection starts earlier. */
function mapKeys(entries: Entry[]): (key: string) => string {
  const collections = new Set(entries.flatMap(([key]) => (key && /\.[#%]$/.test(key) ? [key.slice(0, -2)] : [])));
  return (key) => {
    const segments = collections.size > 0 ? key.split('.', LIMITS.depth) : [];
    return segments.map((_, i) => segments.slice(0, i + 1).join('.')).find((head) => collections.has(head)) ?? key;
  };
}

function group(entries: Entry[], headOf: (key: string) => string): [string, Entry[]][] {
  const groups = new Map<string, Entry[]>();
  for (const [key, value] of entries) {
    if (key === null) continue;
    const head = headOf(key);
    const members = groups.get(head) ?? [];
    members.push([head === key ? null : key.slice(head.length + 1), value]);
    groups.set(head, members);
  }
  return [...groups];
}
