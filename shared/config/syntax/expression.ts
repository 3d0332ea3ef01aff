import { bool, NULL, number } from '../../model/value.ts';
import { readLegacyObject } from './body.ts';
import { BadSyntax, IDENTIFIER, placesIn, Scanner } from './scanner.ts';
import { readHeredoc, readQuoted } from './template.ts';
import { textLiteral, type Access, type Entry, type Expression, type Loop, type Operator } from './tree.ts';

const OPERATOR = /\|\||&&|[=!]=|[<>]=?|[-+*/]|%/y;
const LEVELS = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const PRECEDENCE = new Map(LEVELS.flatMap((operators, level) => operators.map((operator) => [operator, level])));
const KEYWORDS = new Map(Object.entries({ true: bool(true), false: bool(false), null: NULL }));
const NUMBER = /0x[\da-f]{1,16}|\d+(?:\.\d+)?(?:e[+-]?\d{1,9})?/iy;
const FOR = /for(?=\s+[\p{ID_Start}_])/uy;
const DOT = /\.(?!\.)/y;
/** After a dot: a name, or a position as in `a.b.0.c`. Names could start with a digit in 0.11. */
const MEMBER = /\d+(?![\p{ID_Continue}])|\p{ID_Continue}[\p{ID_Continue}-]*/uy;
const BARE_KEY = /[\p{ID_Start}_][\p{ID_Continue}.-]*(?=[ \t]*(?:=(?!=)|:(?!:)))/uy;
const NAMESPACED = /(?:::[\w-]+)+/y;

export function readExpression(scanner: Scanner): Expression {
  const start = scanner.offset;
  const condition = readBinary(scanner, 0);
  if (!scanner.accept('?')) return condition;
  return scanner.nested(() => {
    const then = readExpression(scanner);
    scanner.expect(':');
    return scanner.spanning(start, { is: 'conditional', condition, then, otherwise: readExpression(scanner) });
  });
}

/** Bare syntax inside a string, as 0.11 and JSON write types and addresses. Anything else is returned as it is. */
export function unquoted(expression: Expression): Expression {
  if (expression.is !== 'literal' || expression.value.kind !== 'string') return expression;
  const text = expression.value.value;
  try {
    return readExpression(new Scanner(text, placesIn('', text)));
  } catch (error) {
    if (error instanceof BadSyntax) return expression;
    throw error;
  }
}

function readBinary(scanner: Scanner, lowest: number): Expression {
  const first = scanner.offset;
  let left = scanner.spanning(first, readUnary(scanner));
  for (;;) {
    const start = scanner.offset;
    const operator = scanner.accept(OPERATOR);
    const level = PRECEDENCE.get(operator ?? '') ?? -1;
    if (level < lowest) {
      scanner.offset = start;
      return left;
    }
    const right = readBinary(scanner, level + 1);
    left = scanner.spanning(first, { is: 'binary', operator: operator as Operator, left, right });
  }
}

function readUnary(scanner: Scanner): Expression {
  const sign = scanner.peek(true);
  if (sign === '!' || sign === '-') {
    scanner.offset++;
    const operand = scanner.nested(() => readUnary(scanner));
    if (sign === '!') return { is: 'not', operand };
    return { is: 'binary', operator: '-', left: { is: 'literal', value: number(0) }, right: operand };
  }
  const from = scanner.spanning(scanner.offset, readPrimary(scanner));
  const accesses = readAccesses(scanner);
  return accesses.length > 0 ? { is: 'traversal', from, accesses } : from;
}

function readPrimary(scanner: Scanner): Expression {
  if (scanner.accept('"')) return readQuoted(scanner);
  if (scanner.accept('[')) return scanner.nested(() => readTuple(scanner), true);
  if (scanner.accept('{')) return scanner.nested(() => readObject(scanner), false);
  if (scanner.accept('(')) return readEnclosed(scanner, ')');
  if (scanner.accept('<<')) return readHeredoc(scanner);
  if (scanner.legacy && scanner.accept('\\"')) return readQuoted(scanner, '\\"');
  const digits = scanner.match(NUMBER);
  if (digits) return { is: 'literal', value: number(/^0x/i.test(digits) ? BigInt(digits) : digits) };

  const place = scanner.placeAt(scanner.offset);
  const name = scanner.expect(IDENTIFIER, 'an expression') + (scanner.match(NAMESPACED) ?? '');
  if (scanner.accept('(')) return { is: 'call', name, place, ...scanner.nested(() => readArguments(scanner), true) };
  const value = KEYWORDS.get(name);
  return value ? { is: 'literal', value } : { is: 'reference', root: name, accesses: readAccesses(scanner), place };
}

function readEnclosed(scanner: Scanner, closer: string): Expression {
  return scanner.nested(() => {
    const inner = readExpression(scanner);
    scanner.expect(closer);
    return inner;
  }, true);
}

/** `[*]` applies all that follows to each element, `.*` only the dotted steps. */
function readAccesses(scanner: Scanner, dottedOnly = false): Access[] {
  const accesses: Access[] = [];
  for (;;) {
    if (scanner.accept(DOT)) {
      if (scanner.accept('*')) accesses.push({ is: 'splat', each: scanner.nested(() => readAccesses(scanner, true)) });
      else accesses.push(memberAccess(scanner.expect(MEMBER, 'an attribute name')));
    } else if (dottedOnly || !scanner.accept('[')) return accesses;
    else if (scanner.accept('*')) {
      scanner.expect(']');
      accesses.push({ is: 'splat', each: scanner.nested(() => readAccesses(scanner)) });
    } else accesses.push({ is: 'index', key: readEnclosed(scanner, ']') });
  }
}

const memberAccess = (name: string): Access =>
  /^\d+$/.test(name) ? { is: 'index', key: { is: 'literal', value: number(name) } } : { is: 'attribute', name };

function readArguments(scanner: Scanner): { arguments: Expression[]; spread: boolean } {
  const list: Expression[] = [];
  let spread = false;
  while (scanner.peek() !== ')') {
    list.push(readExpression(scanner));
    spread = scanner.accept('...') !== undefined;
    if (!scanner.accept(',') || spread) break;
  }
  scanner.expect(')');
  return { arguments: list, spread };
}

function readTuple(scanner: Scanner): Expression {
  if (scanner.accept(FOR)) return readLoop(scanner, ']');
  const items: Expression[] = [];
  while (scanner.peek() !== ']') {
    items.push(readExpression(scanner));
    if (!scanner.accept(',')) break;
  }
  scanner.expect(']', '"," or "]"');
  return { is: 'tuple', items };
}

function readObject(scanner: Scanner): Expression {
  scanner.peek(true);
  if (scanner.accept(FOR)) return scanner.nested(() => readLoop(scanner, '}'), true);
  if (scanner.legacy) return readLegacyObject(scanner);
  const entries: Entry[] = [];
  while (scanner.peek(true) !== '}') {
    const bare = scanner.match(BARE_KEY);
    const key = bare === undefined ? readExpression(scanner) : textLiteral(bare);
    scanner.expect(/[=:]/y, '"=" after the key');
    entries.push({ key, value: readExpression(scanner) });
    if (scanner.peek() !== '}') scanner.expect(/[,\n]/y, '",", a new line or "}"');
  }
  scanner.offset++;
  return { is: 'object', entries };
}

/** What follows `for`, in an expression or a template. */
export function readLoopHeader(scanner: Scanner): Omit<Loop, 'value'> {
  const first = scanner.expect(IDENTIFIER, 'a name');
  const second = scanner.accept(',') && scanner.expect(IDENTIFIER, 'a name');
  scanner.expect('in');
  return { is: 'for', keyName: second && first, valueName: second ?? first, collection: readExpression(scanner) };
}

function readLoop(scanner: Scanner, closer: string): Loop {
  const header = readLoopHeader(scanner);
  scanner.expect(':');
  const key = closer === '}' ? readExpression(scanner) : undefined;
  if (key) scanner.expect('=>');
  const value = readExpression(scanner);
  const grouped = scanner.accept('...') !== undefined;
  const condition = scanner.accept('if') ? readExpression(scanner) : undefined;
  scanner.expect(closer);
  return { ...header, key, value, grouped, condition };
}
