import { LIMITS } from '../../model/limits.ts';
import type { Path } from '../../model/path.ts';
import { bool, markSensitive, NULL, number, object, sequence, string } from '../../model/value.ts';
import { UNCHANGED, UNKNOWN, UNRECORDED, type Unrecorded, type Value } from '../../model/value.ts';
import { NUMBER } from '../go/cty.ts';
import { STRING_PATTERN, unquote } from '../go/string.ts';
import { objectOf, type Member, type Sides } from './plan-objects.ts';
import { closes, opens, type Heredoc, type Row } from './plan-body.ts';
import { withoutUnchanged } from './unchanged.ts';

const NAME = String.raw`${STRING_PATTERN}|[^\s"=]+`;
const ATTRIBUTE = new RegExp(String.raw`^(${NAME})\s*= `);
const BLOCK = new RegExp(String.raw`^(${NAME})(?: (${STRING_PATTERN}))? (?=\{\}?$|\(known after apply\)$)`);
const TERM = new RegExp(String.raw`^(?:${STRING_PATTERN}|\([a-z, -]+\)|jsonencode\(|<<[-~]?EOT|[{[]|[^\s,)]+)`);
const HIDDEN = /^# \((\d+) unchanged (attribute|element|block)/;

const both = (value: Value): Required<Sides> => ({ before: value, after: value });
const shown = (value: Value, changed: boolean): Unrecorded => ({ ...(changed ? UNRECORDED : UNCHANGED), shown: value });

function literal(token: string, changed: boolean): Value {
  if (/^".*"$/s.test(token)) return string(unquote(token));
  if (token === '(known after apply)') return UNKNOWN;
  // Null in every plan and state, although OpenTofu marks it as changed.
  if (token.startsWith('(write-only attribute')) return NULL;
  if (token.startsWith('(sensitive')) return markSensitive(changed ? UNRECORDED : UNCHANGED);
  if (token === 'true' || token === 'false') return bool(token === 'true');
  return token === 'null' ? NULL : NUMBER.test(token) ? number(token) : UNRECORDED;
}

function heredocOf({ lines, after }: Heredoc, changed: boolean): Required<Sides> {
  if (after === undefined) return both(UNRECORDED);
  const without = (symbol: string) =>
    shown(string(lines.flatMap((line) => (line.symbol === symbol ? [] : line.text)).join('\n')), changed);
  return { before: without('+'), after: without('-') };
}

/** Reads the rows of one entry, or of one output, into its two sides. */
export class ValueReader {
  readonly forcedBy: Path[] = [];
  private readonly rows: Row[];
  private next = 0;
  /** What is still unread of the current row. */
  private rest = '';
  private heredoc?: Heredoc;
  /** How many more hidden elements may be spelled out. */
  private spare: number = LIMITS.elements;
  private depth = 0;

  constructor(rows: Row[]) {
    this.rows = rows;
  }

  /** The body of a resource, whose first row is its header. */
  resource(): Required<Sides> {
    return this.rows[this.next++]?.text.endsWith('{}') ? both(object([])) : this.members([], false);
  }

  output(): Member | undefined {
    const row = this.rows[this.next++];
    return row && this.member(row, [], false);
  }

  /** Hands over each row up to the closing bracket. False if that never comes. */
  private inside(path: Path, visit: (row: Row) => void): boolean {
    if (this.depth > LIMITS.depth) return false;
    this.depth++;
    let row = this.rows[this.next++];
    for (; row && !closes(row.text); row = this.rows[this.next++]) visit(row);
    this.depth--;
    if (row?.forces) this.forcedBy.push(path);
    this.rest = row?.text.slice(1) ?? '';
    this.heredoc = row?.heredoc;
    return row !== undefined;
  }

  private members(path: Path, inJson: boolean): Required<Sides> {
    const members: Member[] = [];
    const positions = new Map<string, number>();
    const left = { attributes: false, blocks: false, unread: false };
    let comments = '';
    const closed = this.inside(path, (row) => {
      const hidden = HIDDEN.exec(row.text)?.[2];
      if (hidden) left[hidden === 'block' ? 'blocks' : 'attributes'] = true;
      else if (row.text.startsWith('#')) comments += row.text.slice(1);
      else {
        const member = this.member(row, path, inJson, positions);
        if (member)
          members.push(/The value is unchanged/.test(comments) ? { ...member, ...remarked(comments) } : member);
        else left.unread = true;
        comments = '';
      }
    });
    if (comments.includes('in this block is (or was) sensitive')) return both(markSensitive(UNRECORDED));
    return objectOf(members, { ...left, unread: left.unread || !closed });
  }

  private member(row: Row, path: Path, inJson: boolean, positions = new Map<string, number>()): Member | undefined {
    const attribute = ATTRIBUTE.exec(row.text);
    const [lead, written, label] = attribute ?? BLOCK.exec(row.text) ?? [];
    if (!lead || !written) {
      // What it holds must not pass for members of the object around it.
      if (opens(row.text)) this.members(path, inJson);
      return undefined;
    }
    const quoted = written.startsWith('"');
    const name = quoted ? unquote(written) : written;
    const key = label && unquote(label);
    const own = [...path, name];
    if (row.forces) this.forcedBy.push(own);
    if (attribute) return { name, form: quoted || inJson ? 'key' : 'attribute', ...this.value(row, lead, own, inJson) };

    const position = positions.get(name) ?? 0;
    if (row.symbol !== '-') positions.set(name, position + 1);
    return { name, form: 'block', key, ...this.value(row, lead, [...own, key ?? position], inJson) };
  }

  private items(path: Path, inJson: boolean): Required<Sides> {
    const [before, after]: [Value[], Value[]] = [[], []];
    let partial = false;
    const closed = this.inside(path, (row) => {
      const hidden = Number(HIDDEN.exec(row.text)?.[1] ?? 0);
      if (hidden > this.spare || /^(?:\.\.\.|…)/.test(row.text)) partial = true;
      else if (row.text.startsWith('#')) {
        this.spare -= hidden;
        for (let i = 0; i < hidden; i++) [before, after].forEach((side) => side.push(UNCHANGED));
      } else {
        if (row.forces) this.forcedBy.push(path);
        const item = this.value(row, '', [...path, after.length], inJson);
        // 0.12 marks an unknown element of a set as changed, although it is new.
        if (item.before && item.before.kind !== 'unknown') before.push(item.before);
        if (item.after) after.push(item.after);
      }
    });
    const side = (items: Value[]): Value =>
      partial || !closed ? { ...sequence(items), partial: true } : sequence(items);
    return { before: side(before), after: side(after) };
  }

  /** `TERM` or `OLD -> NEW`, on the sides that the row's symbol gives it. */
  private value(row: Row, lead: string, path: Path, inJson: boolean): Sides {
    this.rest = row.text.slice(lead.length).trimStart();
    this.heredoc = row.heredoc;
    const { before, after } = this.term(row, path, inJson);
    const arrow = this.rest.startsWith(' -> ');
    if (row.symbol === '-') return { before: withoutUnchanged(before) };
    if (!arrow) return row.symbol === '+' ? { after: withoutUnchanged(after) } : { before, after };
    this.rest = this.rest.slice(' -> '.length);
    return { before: withoutUnchanged(before), after: withoutUnchanged(this.term(row, path, inJson).after) };
  }

  private term(row: Row, path: Path, inJson: boolean): Required<Sides> {
    const [token = ''] = TERM.exec(this.rest) ?? [];
    this.rest = this.rest.slice(token.length);
    const changed = row.symbol !== '';
    if (token === 'jsonencode(') return this.json(path, changed);
    if (this.heredoc && token.startsWith('<<')) {
      this.rest = this.heredoc.after ?? '';
      return heredocOf(this.heredoc, changed);
    }
    if (token !== '{' && token !== '[') return both(literal(token, changed));
    if (this.rest === '') return token === '{' ? this.members(path, inJson) : this.items(path, inJson);
    const empty = closes(this.rest);
    this.rest = this.rest.slice(1);
    return both(!empty ? UNRECORDED : token === '{' ? object([]) : sequence([]));
  }

  private json(path: Path, changed: boolean): Required<Sides> {
    let inner: Sides = {};
    if (this.rest === '') this.inside(path, (row) => (inner = { ...inner, ...this.value(row, '', path, true) }));
    else {
      const [empty = ''] = /^(?:\{\}|\[\])\)/.exec(this.rest) ?? [];
      if (empty) inner = both(empty.startsWith('{') ? object([]) : sequence([]));
      this.rest = this.rest.slice(empty.length);
    }
    const side = (value?: Value) => (value ? shown(value, changed) : UNRECORDED);
    return { before: side(inner.before), after: side(inner.after) };
  }
}

/** A value that only gains or loses its sensitive mark. */
function remarked(warning: string): Sides {
  const marked = markSensitive(UNCHANGED);
  return warning.includes('no longer') ? { before: marked, after: UNCHANGED } : { before: UNCHANGED, after: marked };
}
