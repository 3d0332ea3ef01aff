import { embeddedJson } from '../model/json.ts';
import { children, contains, formatValue, isPrimitive, number, type Value } from '../model/value.ts';
import { isBlank, isNumeric } from './compare.ts';

interface Allowance {
  order?: boolean;
  spelling?: boolean;
  case?: boolean;
}

const BOOLEANS: Record<string, string> = { true: '1', false: '0' };

function respell(text: string, allow: Allowance): string {
  const plain = text.trim().replace(/\s+/g, ' ');
  const lower = plain.toLowerCase();
  if (Object.hasOwn(BOOLEANS, lower)) return BOOLEANS[lower] ?? lower;
  if (isNumeric(plain)) return number(plain).value;
  // APIs add or drop the final dot of a host name and the final slash of a URL.
  return (allow.case ? lower : plain).replace(/(?<=\w)[./]$/, '');
}

/** A text that is equal for values that differ only in what is allowed. */
function canonical(value: Value, allow: Allowance): string {
  const inner = embeddedJson(value) ?? (value.kind === 'unrecorded' ? value.shown : undefined);
  if (inner) return canonical(inner, allow);
  if (isPrimitive(value))
    return allow.spelling ? JSON.stringify(respell(String(value.value), allow)) : formatValue(value);
  if (value.kind === 'object') {
    const members = children(value).filter(([, member]) => !isBlank(member));
    return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonical(member, allow)}`).sort()}}`;
  }
  if (value.kind !== 'sequence') return value.kind;
  const items = value.items.map((item) => canonical(item, allow));
  if (allow.order || value.type === 'set') items.sort();
  // Policy documents take one item and a list of one alike.
  return allow.spelling && items.length === 1 ? items.join() : `[${items}]`;
}

const isOpaque = (value: Value): boolean =>
  contains(value, (part) => {
    if (part.kind !== 'unrecorded') return part.kind === 'unknown';
    return part.shown ? isOpaque(part.shown) : !part.unchanged;
  });

/** How two values that mean the same differ: in the order of items, in spelling or layout, or in letter case. */
export function equivalence(before: Value, after: Value): 'order' | 'spelling' | 'case' | undefined {
  if (isOpaque(before) || isOpaque(after)) return undefined;
  const agree = (allow: Allowance) => canonical(before, allow) === canonical(after, allow);
  if (agree({})) return 'spelling';
  if (agree({ order: true })) return 'order';
  if (agree({ order: true, spelling: true })) return 'spelling';
  return agree({ order: true, spelling: true, case: true }) ? 'case' : undefined;
}
