import { editLines } from '../explain/edit.ts';
import { formatCommand, type Command } from '../model/command.ts';
import type { Edit } from '../model/finding.ts';
import { formatPlace } from '../model/place.ts';
import { formatPiece, type Text } from '../model/text.ts';

/** Plain text holds no markup of any format: whatever might is `code`. Build it with `prose`. */
export type Inline = string | { code: string } | { strong: string } | { link: string; text: string };
export type Line = Inline[];

/** One value at two stages. */
export interface Sides {
  from: { label: string; text: string };
  to: { label: string; text: string };
}

export type Block =
  | { is: 'heading'; level: 1 | 2 | 3; line: Line }
  | { is: 'paragraph' | 'quote'; line: Line }
  | { is: 'list' | 'steps'; items: Line[] }
  | { is: 'code'; language: 'hcl' | 'console' | 'diff' | 'text'; text: string }
  | ({ is: 'sides' } & Sides)
  | { is: 'graph'; story: string };

/** A word with its quoted keys, which may hold spaces, or a phrase between backticks. */
const WORD = /`[^`\n]+`|(?:\["(?:[^"\\\n]|\\.){0,1000}"\]|\S)+/g;
const PLAIN = /^(?:[\p{L}\p{N},;'’"%…-]+|\d[\d.:]*)$/u;
const SURROUNDED = /^([("']*)(.*?)((?:'s)?[)"',.;:!?]{0,4})$/s;

/** Free text, such as a note, may hold markup or a mention, so a word that is more than letters and digits is code. */
function plain(text: string): Line {
  const line: Line = [];
  let from = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const [, before = '', core = ''] = SURROUNDED.exec(word) ?? [];
    if (core === '' || PLAIN.test(core)) continue;
    const closes = core.includes('(') && word[before.length + core.length] === ')';
    const name = closes ? `${core})` : core;
    line.push(text.slice(from, index + before.length), { code: name.replace(/^`([^`]+)`$/, '$1') });
    from = index + before.length + name.length;
  }
  return [...line, text.slice(from)];
}

/** A sentence of the analysis, or the report's own words. */
type Words = Text | string;

export function prose(text: Words): Line {
  if (typeof text === 'string') return plain(text);
  const inlines = text.flatMap((piece): Line => {
    const isFree = 'own' in piece || 'foreign' in piece || 'version' in piece;
    if ('url' in piece) return [{ link: piece.url, text: piece.url }];
    return isFree ? plain(formatPiece(piece)) : [{ code: formatPiece(piece) }];
  });
  // Two spans of code that touch would run into each other's backticks.
  const line: Line = [];
  for (const inline of inlines.filter((one) => one !== '')) {
    const last = line.at(-1);
    if (isCode(last) && isCode(inline)) line[line.length - 1] = { code: last.code + inline.code };
    else line.push(inline);
  }
  return line;
}

const isCode = (inline?: Inline): inline is { code: string } => typeof inline === 'object' && 'code' in inline;

export const heading = (level: 1 | 2 | 3, text: Words): Block => ({ is: 'heading', level, line: prose(text) });
export const paragraph = (...line: Line): Block => ({ is: 'paragraph', line });
export const sentences = (...texts: Words[]): Block =>
  paragraph(...texts.flatMap((text, index) => [...(index > 0 ? [' '] : []), ...prose(text)]));
export const labelled = (label: string, text: Words): Block => paragraph({ strong: label }, ' ', ...prose(text));
export const commandBlocks = (commands: Command[]): Block[] =>
  commands.length > 0 ? [code('console', commands.map((one) => formatCommand(one)).join('\n'))] : [];
export const editBlocks = (edit: Edit): Block[] => [
  paragraph({ code: formatPlace(edit.place) }),
  code('diff', editLines(edit).join('\n')),
];
export const list = (items: Line[]): Block[] => (items.length > 0 ? [{ is: 'list', items }] : []);
export const code = (language: 'hcl' | 'console' | 'diff' | 'text', text: string): Block => ({
  is: 'code',
  language,
  text,
});

/** Control characters would act on a terminal or an editor, and those that set the direction can disguise text. */
export const printable = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
