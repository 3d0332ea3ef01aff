import { boolYaml11Tag, CORE_SCHEMA, load, mergeTag, timestampTag } from 'js-yaml';
import { memoize } from '../../model/collections.ts';
import { fromJson } from '../../model/json.ts';
import { children, isPrimitive, object, sequence, string, type Value } from '../../model/value.ts';
import { unsupported } from '../evaluate/compute.ts';
import { asText, sortedMembers } from '../evaluate/primitives.ts';
import { computing, type Family } from './builtin.ts';
import { decoded } from './encodings.ts';

/** A quoted string is folded at the first space past this column. */
const WIDTH = 80;
const LONGEST_KEY = 128;
const UNPRINTABLE = /[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const ESCAPES = new Map(Object.entries({ '"': '"', '\\': '\\', '\n': 'n', '\r': 'r', '\t': 't', '\x1b': 'e' }));

function escape(character: string): string {
  const short = ESCAPES.get(character);
  if (!short && !UNPRINTABLE.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  return `\\${short ?? (code > 0xffff ? `U${code.toString(16).toUpperCase().padStart(8, '0')}` : unsupported())}`;
}

function quoted(text: string, column = -Infinity, margin = ''): string {
  const characters = [...text];
  let written = '"';
  column++;
  characters.forEach((character, i) => {
    const folds =
      character === ' ' && column > WIDTH && i > 0 && i < characters.length - 1 && characters[i - 1] !== ' ';
    const part = folds ? `\n${margin}${characters[i + 1] === ' ' ? '\\' : ''}` : escape(character);
    written += part;
    column = folds ? part.length - 1 : column + part.length;
  });
  return `${written}"`;
}

function spellText(text: string, column: number, margin: string): string {
  if (!text.includes('\n') || / (?:\n|$)/.test(text) || UNPRINTABLE.test(text)) return quoted(text, column, margin);
  const chomping = !text.endsWith('\n') ? '-' : /(?:^|\n)\n$/.test(text) ? '+' : '';
  const lines = text.replace(/\n$/, '').split('\n');
  return [`|${/^[ \n]/.test(text) ? '2' : ''}${chomping}`, ...lines.map((line) => line && margin + line)].join('\n');
}

const isBlock = (value: Value): boolean => children(value).length > 0;

/** Spells a value that starts at `column`, and whose further lines start with `margin`. */
function spell(value: Value, column: number, margin: string): string {
  if (value.kind === 'string') return spellText(value.value, column, margin || '  ');
  if (!isBlock(value))
    return isPrimitive(value) ? asText(value) : value.kind === 'null' ? 'null' : value.kind === 'object' ? '{}' : '[]';
  const inner = `${margin}  `;
  const member = ([key, part]: [string, Value]) => {
    const label = key.length > LONGEST_KEY || key.includes('\n') ? unsupported() : `${quoted(key)}:`;
    if (!isBlock(part)) return `${label} ${spell(part, margin.length + label.length + 1, inner)}`;
    const below = part.kind === 'sequence' ? margin : inner;
    return `${label}\n${below}${spell(part, below.length, below)}`;
  };
  const lines =
    value.kind === 'sequence'
      ? value.items.map((item) => `- ${spell(item, inner.length, inner)}`)
      : sortedMembers(value).map(member);
  return lines.join(`\n${margin}`);
}

function fromYaml(text: string): Value {
  // An alias gives the same object again, so each is converted once.
  const valueOf: (data: unknown) => Value = memoize((data: unknown) => {
    if (data instanceof Date) return string(data.toISOString().replace(/\..*/, 'Z'));
    if (Array.isArray(data)) return sequence(data.map(valueOf));
    if (typeof data === 'number' && !(Math.abs(data) <= Number.MAX_SAFE_INTEGER)) unsupported();
    return data && typeof data === 'object'
      ? object(Object.entries(data).map(([key, part]) => [key, valueOf(part)]))
      : fromJson(data);
  });
  return valueOf(decoded(() => load(text, { schema: CORE_SCHEMA.withTags(boolYaml11Tag, mergeTag, timestampTag) })));
}

export const YAML: Family = {
  yamldecode: computing((text) => fromYaml(asText(text))),
  yamlencode: computing((value) =>
    string(
      `${spell(value, 0, '')}\n${('value' in value && value.kind !== 'string') || value.kind === 'null' ? '...\n' : ''}`,
    ),
  ),
};
