import { unquoted } from '../syntax/expression.ts';
import { entriesOf, type Expression } from '../syntax/tree.ts';

export interface MemberType {
  type: Type;
  optional: boolean;
  fallback?: Expression;
}

export type Type =
  | { is: 'any' }
  | { is: 'string' | 'number' | 'bool' }
  | { is: 'list' | 'set' | 'map'; element: Type }
  | { is: 'tuple'; elements: Type[] }
  | { is: 'object'; members: Map<string, MemberType> };

export const ANY: Type = { is: 'any' };

/** Reads a type constraint. What cannot be read, and 0.11's bare `list` and `map`, constrain nothing. */
export function readType(written?: Expression): Type {
  const expression = written && unquoted(written);
  if (expression?.is === 'reference') {
    const is = expression.root;
    return is === 'string' || is === 'number' || is === 'bool' ? { is } : ANY;
  }
  if (expression?.is !== 'call') return ANY;
  const [is, inner] = [expression.name, expression.arguments[0]];
  if (is === 'list' || is === 'set' || is === 'map') return { is, element: readType(inner) };
  if (is === 'tuple' && inner?.is === 'tuple') return { is, elements: inner.items.map(readType) };
  if (is !== 'object') return ANY;
  return { is, members: new Map([...entriesOf(inner)].map(([name = '', member]) => [name, readMember(member)])) };
}

function readMember(expression: Expression): MemberType {
  if (expression.is !== 'call' || expression.name !== 'optional')
    return { type: readType(expression), optional: false };
  const [type, fallback] = expression.arguments;
  return { type: readType(type), optional: true, fallback };
}
