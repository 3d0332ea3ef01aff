import { LIMITS, Refusal } from '../../model/limits.ts';
import { STRING_PATTERN, unquote } from './string.ts';

/** What Go's `%#v` prints: a string, a bare name or number, a call, or a composite literal. */
export interface Expression {
  /** `cty.StringVal`, `[]cty.Value`, `true`, `1e+06`; empty for a string. */
  name: string;
  text?: string;
  /** A field's name or a map's key, where this is part of a literal. */
  key?: string;
  /** The arguments of a call or the parts of a literal. */
  parts: Expression[];
  /** The calls chained after it, as in `.Mark(…)`. */
  chain: Expression[];
  /** The text ends, or stops being Go, before this closes. */
  cutOff?: boolean;
}

const STRING = new RegExp(STRING_PATTERN, 'y');
const NAME = /(?:(?<=interface) ?\{\}|[\w*[\]+-]+|\.(?=\w)|<[^<>]{0,500}>){1,20}/y;
const SPACE = /\s*/y;
const OPEN = /[({]/y;
const CLOSE = /\s*[)}]/y;
const COMMA = /\s*,/y;
const COLON = /:/y;
const METHOD = /\.(?=[A-Z]\w{0,40}\()/y;

class Parser {
  position = 0;
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    const [found] = pattern.exec(this.source) ?? [];
    this.position += found?.length ?? 0;
    return found;
  }

  expression(depth: number): Expression | undefined {
    if (depth > LIMITS.depth) throw new Refusal(`A value in an error is nested more than ${LIMITS.depth} levels deep.`);
    this.take(SPACE);
    const quoted = this.take(STRING);
    if (quoted) return { name: '', text: unquote(quoted), parts: [], chain: [] };
    const first = this.call(depth);
    while (first && !first.cutOff && this.take(METHOD)) {
      const method = this.call(depth);
      if (method) first.chain.push(method);
      first.cutOff = method?.cutOff;
    }
    return first;
  }

  private call(depth: number): Expression | undefined {
    const name = this.take(NAME);
    if (!name) return undefined;
    const call: Expression = { name, parts: [], chain: [] };
    if (!this.take(OPEN)) return call;
    while (!this.take(CLOSE)) {
      const part = (call.parts.length === 0 || this.take(COMMA)) && this.part(depth + 1);
      if (part) call.parts.push(part);
      if (!part || part.cutOff) return { ...call, cutOff: true };
    }
    return call;
  }

  private part(depth: number): Expression | undefined {
    const first = this.expression(depth);
    if (!first || !this.take(COLON)) return first;
    const value = this.expression(depth);
    return value && { ...value, key: first.text ?? first.name };
  }
}

/** Reads the expression that the text starts with, as far as it goes, and returns what follows it. */
export function readExpression(text: string): { expression?: Expression; rest: string } {
  const parser = new Parser(text);
  const expression = parser.expression(0);
  return { expression, rest: text.slice(parser.position) };
}

export const fieldOf = (literal: Expression, name: string): Expression | undefined =>
  literal.parts.find(({ key }) => key === name);
