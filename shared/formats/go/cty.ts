import { bool, markSensitive, NULL, number, object, sequence, string, UNKNOWN, UNRECORDED } from '../../model/value.ts';
import type { Sequence, Value } from '../../model/value.ts';
import { readExpression, type Expression } from './expression.ts';

export const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d{1,9})?$/i;

const CONSTANTS = new Map<string, Value>([
  ['True', bool(true)],
  ['False', bool(false)],
  ['NullVal', NULL],
  ['NilVal', NULL],
  ['UnknownVal', UNKNOWN],
  ['DynamicVal', UNKNOWN],
  ['ListValEmpty', sequence([], 'list')],
  ['SetValEmpty', sequence([], 'set')],
  ['EmptyTupleVal', sequence([], 'list')],
  ['MapValEmpty', object([])],
  ['EmptyObjectVal', object([])],
]);

/**
 * Reads the value that the text starts with, as cty prints it in an error, and returns what follows it.
 * `wrapped` says that the text was put together from wrapped lines.
 */
export function readCty(text: string, wrapped = false): { value: Value; rest: string } {
  const { expression, rest } = readExpression(text);
  return { value: expression ? valueOf(expression, wrapped) : UNRECORDED, rest };
}

function valueOf(expression: Expression, wrapped: boolean): Value {
  const value = unmarked(expression, wrapped);
  return [expression, ...expression.chain].some(marksSensitive) ? markSensitive(value) : value;
}

/** The mark of a constant is part of its name: `cty.True.Mark(…)`. */
const marksSensitive = ({ name, parts }: Expression): boolean =>
  /\b(?:Mark|WithMarks)$/.test(name) &&
  parts.flatMap((mark) => [mark, ...mark.parts]).some((mark) => /sensitive/i.test(mark.text ?? mark.name));

function unmarked(call: Expression, wrapped: boolean): Value {
  const [argument] = call.parts;
  const [, constructor = ''] = call.name.split('.');
  const constant = CONSTANTS.get(constructor);
  if (constant || !argument) return constant ?? UNRECORDED;
  const { text, parts, cutOff } = argument;
  const items = (type: Sequence['type']): Value => {
    const whole = sequence(
      parts.map((part) => valueOf(part, wrapped)),
      type,
    );
    return cutOff ? { ...whole, partial: true } : whole;
  };

  switch (constructor) {
    case 'StringVal':
      if (text === undefined) return UNRECORDED;
      return wrapped && text.includes(' ') ? { ...string(text), rewrapped: true } : string(text);
    case 'ListVal':
    case 'TupleVal':
      return items('list');
    case 'SetVal':
      return items('set');
    case 'MapVal':
    case 'ObjectVal':
      return object(
        parts.flatMap((part) => (part.key === undefined ? [] : [[part.key, valueOf(part, wrapped)] as const])),
        cutOff ? UNRECORDED : undefined,
      );
    case 'NumberIntVal':
    case 'NumberFloatVal':
    case 'MustParseNumberVal':
      // A number that is cut off may have had more digits.
      return !call.cutOff && NUMBER.test(text ?? argument.name) ? number(text ?? argument.name) : UNRECORDED;
    default:
      return UNRECORDED;
  }
}
