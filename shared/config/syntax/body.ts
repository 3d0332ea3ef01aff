import { readExpression } from './expression.ts';
import { BadSyntax, placesIn, Scanner, type Spans } from './scanner.ts';
import { readQuoted } from './template.ts';
import {
  asAttribute,
  literalText,
  textLiteral,
  type Body,
  type Expression,
  type Item,
  type ParsedFile,
} from './tree.ts';

/** 0.11 allows dots in a name, and a digit at its start. */
const NAME = /\p{ID_Continue}[\p{ID_Continue}.-]*/uy;
const NEXT_BLOCK =
  /^[ \t]*(?:(?:resource|data|ephemeral|module|variable|output|provider)[ \t]+["\w][^\n={]{0,500}|(?:locals|terraform|moved|import|removed)[ \t]*)\{/gm;
const NEXT_ITEM = /^[\w"][^\n={]{0,500}[={]/gm;
/** Each error may have been found by reading to the end of the file. */
const MOST_ERRORS = 50;

/** Reads native syntax of either era. After an error it goes on with the next top-level block. */
export function parseNative(file: string, text: string, spans?: Spans): ParsedFile {
  const scanner = Object.assign(new Scanner(text, placesIn(file, text)), { spans });
  const body: Body = [];
  const problems: string[] = [];
  while (problems.length < MOST_ERRORS) {
    let start = scanner.offset;
    try {
      if (scanner.peek(true) === undefined) return { body, problems };
      start = scanner.offset;
      body.push(readInEitherEra(scanner));
    } catch (error) {
      if (!(error instanceof BadSyntax)) throw error;
      const [line, first] = [error.offset, start].map((offset) => scanner.placeAt(offset).line);
      problems.push(`line ${line}: ${error.message}, so what starts on line ${first} was left out`);
      const next = file.endsWith('.tfvars') ? NEXT_ITEM : NEXT_BLOCK;
      next.lastIndex = start + 1;
      scanner.offset = next.exec(text)?.index ?? text.length;
    }
  }
  const { line } = scanner.placeAt(scanner.offset);
  return { body, problems: [...problems, `line ${line}: not read further, at the limit of ${MOST_ERRORS} errors`] };
}

function readInEitherEra(scanner: Scanner): Item {
  const start = scanner.offset;
  let firstError: unknown;
  for (const legacy of [false, true]) {
    try {
      return readItem(Object.assign(scanner, { offset: start, legacy }));
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}

function readName(scanner: Scanner): string | undefined {
  if (!scanner.accept('"')) return scanner.accept(NAME);
  const start = scanner.offset;
  return literalText(readQuoted(scanner)) ?? scanner.text.slice(start, scanner.offset - 1);
}

function readItem(scanner: Scanner): Item {
  const start = scanner.offset;
  const place = scanner.placeAt(start);
  const name = readName(scanner) ?? scanner.fail('expected an argument or a block');
  if (scanner.accept('=')) {
    scanner.peek(true);
    const from = scanner.offset;
    const expression = readExpression(scanner);
    const text = scanner.text.slice(from, scanner.offset);
    const ended = scanner.accept(',') || [undefined, '\n', '}'].includes(scanner.peek());
    if (!ended && !(scanner.legacy && scanner.sees(/[\w".-]+[ \t]*[={]/y))) scanner.fail('expected a new line');
    return scanner.spanning(start, { is: 'attribute', name, expression, place, text });
  }
  const labels: string[] = [];
  for (let label; (label = readName(scanner)) !== undefined;) labels.push(label);
  if (scanner.legacy) scanner.peek(true);
  scanner.expect('{', labels.length > 0 ? '"{"' : '"=" or "{"');
  const body = scanner.nested(() => readBody(scanner), false);
  const text = scanner.text.slice(start, scanner.offset);
  const lastLine = scanner.placeAt(scanner.offset - 1).line ?? 1;
  scanner.accept(',');
  return scanner.spanning(start, { is: 'block', name, labels, body, place, lastLine, text });
}

function readBody(scanner: Scanner): Body {
  const body: Body = [];
  while ((scanner.peek(true) ?? '}') !== '}') body.push(readItem(scanner));
  scanner.expect('}');
  return body;
}

/** In 0.11 an object is written like the body of a block. */
export function readLegacyObject(scanner: Scanner): Expression {
  const attributes = readBody(scanner).map(asAttribute);
  return {
    is: 'object',
    entries: attributes.map(({ name, expression }) => ({ key: textLiteral(name), value: expression })),
  };
}
