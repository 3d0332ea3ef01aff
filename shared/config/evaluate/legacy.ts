import { string, type Value } from '../../model/value.ts';
import type { Expression } from '../syntax/tree.ts';

/** 0.11 stores only strings, and a bool as "1" or "0". */
export function stored(value: Value): Value {
  if (value.kind === 'bool') return string(value.value ? '1' : '0');
  return value.kind === 'number' ? string(value.value) : value;
}

/** A variable, local or output as 0.11 reads it: what is written out is stored, and what is interpolated becomes text. */
export function asStoredByLegacy(expression: Expression): Expression {
  switch (expression.is) {
    case 'literal':
      return { is: 'literal', value: stored(expression.value) };
    case 'tuple':
      return { is: 'tuple', items: expression.items.map(asStoredByLegacy) };
    case 'object':
      return {
        is: 'object',
        entries: expression.entries.map(({ key, value }) => ({ key, value: asStoredByLegacy(value) })),
      };
    default:
      return { is: 'stringified', operand: expression };
  }
}
