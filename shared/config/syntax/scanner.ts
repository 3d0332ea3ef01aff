import { LIMITS } from '../../model/limits.ts';
import type { Place } from '../../model/place.ts';

export class BadSyntax extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

export const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const BLANKS = /[^\S\n]*/y;
const COMMENT = /(?:#|\/\/)[^\n]*/y;

/** Turns offsets of a file into places. */
export function placesIn(file: string, text: string): (offset: number) => Place {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return { file, line: low + 1 };
  };
}

export type Spans = Map<object, [start: number, end: number]>;

/** A position in a text. HCL's tokens depend on their context, so the parsers read characters directly. */
export class Scanner {
  offset = 0;
  /** Read the syntax of 0.11 where it contradicts today's. */
  legacy = false;
  interpolating = false;
  /** Kept only for a file that is to be edited. */
  spans?: Spans;
  /** Line breaks are blanks here, as inside brackets. */
  private multiline = false;
  private depth = 0;

  constructor(
    readonly text: string,
    readonly placeAt: (offset: number) => Place,
  ) {}

  /** A scanner that goes on from here and stops at `end`. */
  until(end: number): Scanner {
    const { offset, legacy, depth, spans } = this;
    return Object.assign(new Scanner(this.text.slice(0, end), this.placeAt), { offset, legacy, depth, spans });
  }

  /** Notes that a part lies between `start` and here. Brackets around it are not its own. */
  spanning<Part extends object>(start: number, part: Part): Part {
    if (this.spans?.has(part) === false)
      this.spans.set(part, [start + this.text.slice(start, this.offset).search(/\S/), this.offset]);
    return part;
  }

  fail(message: string, offset = this.offset): never {
    throw new BadSyntax(message, offset);
  }

  /** Consumes what a sticky pattern matches right here. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    if (!pattern.test(this.text)) return undefined;
    return this.text.slice(this.offset, (this.offset = pattern.lastIndex));
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.offset;
    return pattern.test(this.text);
  }

  /** Skips blanks and comments, and gives the next character. */
  peek(multiline = this.multiline): string | undefined {
    for (;;) {
      const next = this.text[this.offset];
      if (next === undefined) return next;
      if (next === ' ' || (next === '\n' && multiline)) this.offset++;
      else if (this.text.startsWith('/*', this.offset)) this.skipComment();
      else if (next === '#' || next === '/') {
        if (!this.match(COMMENT)) return next;
      } else if ((next > ' ' && next <= '~') || !this.match(BLANKS)) return next;
    }
  }

  private skipComment(): void {
    const end = this.text.indexOf('*/', this.offset + 2);
    if (end < 0) this.fail('this comment is never closed');
    this.offset = end + 2;
  }

  /** Consumes the next token if it is this one, and otherwise nothing, so that source ranges end with their last token. */
  accept(token: string | RegExp): string | undefined {
    const start = this.offset;
    this.peek();
    if (typeof token !== 'string') {
      const found = this.match(token);
      if (found !== undefined) return found;
    } else if (this.text.startsWith(token, this.offset)) {
      this.offset += token.length;
      return token;
    }
    this.offset = start;
    return undefined;
  }

  expect(token: string | RegExp, what = `"${token}"`): string {
    const found = this.accept(token);
    if (found !== undefined) return found;
    return this.fail(`expected ${what}${this.peek() === undefined ? ' before the end of the file' : ''}`);
  }

  interpolation<T>(read: () => T): T {
    const outer = this.interpolating;
    this.interpolating = true;
    try {
      return this.nested(read, true);
    } finally {
      this.interpolating = outer;
    }
  }

  nested<T>(read: () => T, multiline = this.multiline): T {
    if (this.depth >= LIMITS.depth) this.fail(`this nests deeper than the limit of ${LIMITS.depth} levels`);
    const outer = this.multiline;
    this.multiline = multiline;
    this.depth++;
    try {
      return read();
    } finally {
      this.multiline = outer;
      this.depth--;
    }
  }
}
