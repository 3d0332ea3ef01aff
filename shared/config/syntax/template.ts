import type { Place } from '../../model/place.ts';
import { readExpression, readLoopHeader } from './expression.ts';
import { BadSyntax, IDENTIFIER, Scanner } from './scanner.ts';
import { literalText, textLiteral, type Expression, type Loop } from './tree.ts';

type Piece =
  | { is: 'text'; text: string }
  | { is: 'value' | 'if'; expression: Expression }
  | { is: 'for'; header: Omit<Loop, 'value'> }
  | { is: 'else' | 'endif' | 'endfor' };

const QUOTED_TEXT = /[^"\\$%\n]+|[$%]/y;
const LINE_TEXT = /[^$%\n]*\n|[^$%\n]+|[$%]/y;
const ESCAPE = /\\(?:[nrt"\\]|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };

/** Reads on from an opening quote. Up to 0.6 the quotes inside an interpolation were escaped. */
export function readQuoted(scanner: Scanner, closer = '"'): Expression {
  const atEnd = () => scanner.text.startsWith(closer, scanner.offset);
  const pieces = readPieces(scanner, atEnd, () => scanner.match(QUOTED_TEXT) ?? readEscape(scanner));
  scanner.offset += closer.length;
  return assemble(scanner, pieces);
}

function readEscape(scanner: Scanner): string {
  const escape = scanner.match(ESCAPE);
  if (escape) return ESCAPED[escape.charAt(1)] ?? String.fromCodePoint(parseInt(escape.slice(2), 16));
  const problem = scanner.text[scanner.offset] === '\\' ? 'this escape is not valid' : 'this string is never closed';
  // 0.11 allows a line break only in a string that is itself inside an interpolation.
  const tolerated = scanner.legacy && scanner.match(scanner.interpolating ? /[\\\n]/y : /\\/y);
  return tolerated || scanner.fail(problem);
}

/** Reads on from `<<`. */
export function readHeredoc(scanner: Scanner): Expression {
  const start = scanner.offset;
  const indented = scanner.match(/-/y);
  const marker = scanner.match(/[\p{ID_Continue}-]+/uy) ?? scanner.fail('expected the name of a heredoc');
  if (!scanner.match(/[ \t]*\r?\n/y)) scanner.fail('expected a new line after the name of the heredoc');
  const closer = new RegExp(`${scanner.legacy ? '' : '^[ \\t]*'}${marker}(?=[ \\t]*$)`, 'gm');
  closer.lastIndex = scanner.offset;
  const end = closer.exec(scanner.text)?.index ?? scanner.fail('this heredoc is never closed', start);
  const pieces = readLines(scanner.until(end));
  scanner.offset = closer.lastIndex;
  if (indented) unindent(pieces);
  return assemble(scanner, pieces);
}

/** A template file, or a string of a JSON file. Undefined when its syntax is wrong. */
export function parseTemplate(text: string, placeAt: (offset: number) => Place): Expression | undefined {
  const scanner = new Scanner(text, placeAt);
  try {
    return assemble(scanner, readLines(scanner));
  } catch (error) {
    if (error instanceof BadSyntax) return undefined;
    throw error;
  }
}

const readLines = (scanner: Scanner): Piece[] =>
  readPieces(
    scanner,
    () => scanner.offset >= scanner.text.length,
    () => scanner.match(LINE_TEXT) ?? '',
  );

/** Text is kept line by line, because a `~` trims no further than the neighbouring line. */
function readPieces(scanner: Scanner, atEnd: () => boolean, readText: () => string): Piece[] {
  const [opening, escaped] = scanner.legacy ? [/\$\{/y, /\$\$\{/y] : [/[$%]\{~?/y, /\$\$\{|%%\{/y];
  const pieces: Piece[] = [];
  let trimNext = false;
  while (!atEnd()) {
    const opener = scanner.match(opening);
    if (opener) {
      const last = pieces.at(-1);
      if (opener.endsWith('~') && last?.is === 'text') last.text = last.text.trimEnd();
      trimNext = scanner.interpolation(() => {
        pieces.push(opener[0] === '$' ? { is: 'value', expression: readExpression(scanner) } : readDirective(scanner));
        return scanner.expect(/~?\}/y, '"}"') === '~}';
      });
      continue;
    }
    let text = '';
    do {
      const more = scanner.match(escaped)?.slice(1) ?? readText();
      text += more;
      if (more.endsWith('\n')) break;
    } while (!atEnd() && !scanner.sees(opening));
    pieces.push({ is: 'text', text: trimNext ? text.trimStart() : text });
    trimNext = false;
  }
  return pieces;
}

function readDirective(scanner: Scanner): Piece {
  const is = scanner.accept(IDENTIFIER);
  if (is === 'if') return { is, expression: readExpression(scanner) };
  if (is === 'for') return { is, header: readLoopHeader(scanner) };
  if (is === 'else' || is === 'endif' || is === 'endfor') return { is };
  return scanner.fail('expected "if", "else", "endif", "for" or "endfor"');
}

/** Takes the smallest indentation off every line that is not blank. */
function unindent(pieces: Piece[]): void {
  const endsLine = (piece?: Piece) => !piece || (piece.is === 'text' && piece.text.endsWith('\n'));
  const starts = pieces.filter(
    (piece, i) => endsLine(pieces[i - 1]) && !(piece.is === 'text' && endsLine(piece) && piece.text.trim() === ''),
  );
  const indentOf = (piece: Piece) => (piece.is === 'text' ? piece.text.length - piece.text.trimStart().length : 0);
  const indent = starts.reduce((least, piece) => Math.min(least, indentOf(piece)), Infinity);
  for (const piece of starts) if (piece.is === 'text') piece.text = piece.text.slice(indent);
}

/** Nests the directives. A lone interpolation gives its value unconverted. */
function assemble(scanner: Scanner, pieces: Piece[]): Expression {
  if (pieces.length === 1 && pieces[0]?.is === 'value') return pieces[0].expression;
  let next = 0;
  const closedBy = (is: Piece['is']) => pieces[next]?.is === is && ++next;
  const closed = (is: Piece['is'], part: Expression) => (closedBy(is) ? part : scanner.fail(`expected "%{ ${is} }"`));

  function section(): Expression {
    const parts: Expression[] = [];
    for (let piece; (piece = pieces[next]) && !['else', 'endif', 'endfor'].includes(piece.is);) {
      next++;
      if (piece.is === 'text') parts.push(textLiteral(piece.text));
      else if (piece.is === 'value') parts.push(piece.expression);
      else if (piece.is === 'for') {
        parts.push(closed('endfor', { is: 'repetition', loop: { ...piece.header, value: scanner.nested(section) } }));
      } else if (piece.is === 'if') {
        const then = scanner.nested(section);
        const otherwise = closedBy('else') ? scanner.nested(section) : textLiteral('');
        parts.push(closed('endif', { is: 'conditional', condition: piece.expression, then, otherwise }));
      }
    }
    const texts = parts.map(literalText);
    return texts.includes(undefined) ? { is: 'template', parts } : textLiteral(texts.join(''));
  }

  const template = section();
  return next < pieces.length ? scanner.fail(`"%{ ${pieces[next]?.is} }" closes nothing`) : template;
}
