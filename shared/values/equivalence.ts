import { embeddedJson } from '../model/json.ts';
import { children, contains, formatValue, isPrimitive, number, object, type Value } from '../model/value.ts';
import { isBlank, isNumeric } from './compare.ts';
import { measured, MEASURES, type Measure } from './units.ts';

interface Allowance {
  order?: boolean;
  spelling?: Measure;
  case?: boolean;
}

const BOOLEANS: Record<string, string> = { true: '1', false: '0' };

/** Release 13.10 is not 13.1. */
const MAY_BE_VERSION = /^[1-9]\d*\.[1-9]\d*0$/;

function respell(text: string, allow: Allowance): string {
  const plain = text.trim().replace(/\s+/g, ' ');
  const lower = plain.toLowerCase();
  if (Object.hasOwn(BOOLEANS, lower)) return BOOLEANS[lower] ?? lower;
  if (isNumeric(plain)) return MAY_BE_VERSION.test(plain) ? plain : number(plain).value;
  const amount = allow.spelling && measured(plain, allow.spelling);
  if (amount) return amount;
  // APIs add or drop the final dot of a host name and the final slash of a URL.
  return (allow.case ? lower : plain).replace(/(?<=\w)[./]$/, '');
}

/** Each member of a block as a block of its own. */
const membersOf = (item: Value): Value[] =>
  item.kind === 'object' ? children(item).map(([key, member]) => object([[String(key), member]])) : [item];

/** A text that is equal for values that differ only in what is allowed. */
function canonical(value: Value, allow: Allowance): string {
  const inner = embeddedJson(value) ?? (value.kind === 'unrecorded' ? value.shown : undefined);
  if (inner) return canonical(inner, allow);
  if (value.kind === 'string' && !allow.spelling) return `"${value.value.length}:${value.value}`;
  if (isPrimitive(value))
    return allow.spelling ? JSON.stringify(respell(String(value.value), allow)) : formatValue(value);
  if (value.kind === 'object') {
    let text = '{';
    for (const key of Object.keys(value.members).sort()) {
      const member = value.members[key] as Value;
      if (!isBlank(member)) text += `${key.length}:${key}${canonical(member, allow)},`;
    }
    return `${text}}`;
  }
  if (value.kind !== 'sequence') return value.kind;
  // Plan text hides what stays at a block's position, so moved blocks can only be matched member by member.
  const isPatchy = allow.order && value.items.some((item) => item.kind === 'object' && item.rest);
  const units = isPatchy ? value.items.flatMap(membersOf) : value.items;
  const items = units.map((item) => canonical(item, allow));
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
  const [first, second] = [embeddedJson(before) ?? before, embeddedJson(after) ?? after];
  const agree = (allow: Allowance) => canonical(first, allow) === canonical(second, allow);
  if (agree({})) return 'spelling';
  if (agree({ order: true })) return 'order';
  if (MEASURES.some((spelling) => agree({ order: true, spelling }))) return 'spelling';
  return agree({ order: true, spelling: 'time', case: true }) ? 'case' : undefined;
}
