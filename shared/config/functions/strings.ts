import { LIMITS } from '../../model/limits.ts';
import { bool, string } from '../../model/value.ts';
import { invalid, unsupported } from '../evaluate/compute.ts';
import { asInteger, asItems, asText } from '../evaluate/primitives.ts';
import { directoryOf, joinPaths } from '../modules/files.ts';
import { computing, textList, textual, type Family } from './builtin.ts';

let segmenter: Intl.Segmenter | undefined;

/** What Terraform counts as characters. Only the stretches that are not plain ASCII need the slow segmenter. */
export function graphemes(text: string): string[] {
  if (!/[^\n -~]/.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  const stretches = text.split(/(?<=[\n -~])(?=[ -~])/);
  return stretches.flatMap((stretch) => {
    if (stretch.length > LIMITS.elements) unsupported();
    return stretch.length === 1 ? stretch : Array.from(segmenter?.segment(stretch) ?? [], ({ segment }) => segment);
  });
}

/** Refuses to build a string of this length if it is past the limit. */
export function allowLength(length: number): void {
  if (length > LIMITS.lineBytes) unsupported();
}

export function joined(parts: string[], separator: string): string {
  allowLength(parts.reduce((length, part) => length + part.length + separator.length, 0));
  return parts.join(separator);
}

export const split = (text: string, separator: string): string[] =>
  separator === '' ? [...text] : text.split(separator);

/** Go maps one character to one, so "ß" has no upper case. */
const recase = (text: string, change: (part: string) => string): string =>
  text.replace(/[ -~]+|./gsu, (part) => (change(part).length === part.length ? change(part) : part));

function trim(text: string, cut: (character: string) => boolean, fromStart = true): string {
  const characters = [...text];
  const start = fromStart ? characters.findIndex((character) => !cut(character)) : 0;
  return characters.slice(start, characters.findLastIndex((character) => !cut(character)) + 1).join('');
}

const testing = (test: (text: string, part: string) => boolean) =>
  computing((text, part) => bool(test(asText(text), asText(part))));

export const STRINGS: Family = {
  upper: textual((text) => recase(text, (part) => part.toUpperCase())),
  lower: textual((text) => recase(text, (part) => part.toLowerCase())),
  title: textual((text) =>
    text.replace(/(?<![\p{L}\p{N}_])\p{L}/gu, (letter) => recase(letter, (part) => part.toUpperCase())),
  ),
  chomp: textual((text) => trim(text, (character) => character === '\n' || character === '\r', false)),
  trimspace: textual((text) => text.trim()),
  trim: textual((text, characters) => {
    const cut = new Set(characters);
    return trim(text, (character) => cut.has(character));
  }),
  trimprefix: textual((text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimsuffix: textual((text, suffix) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text)),
  strrev: textual((text) => graphemes(text).reverse().join('')),
  startswith: testing((text, prefix) => text.startsWith(prefix)),
  endswith: testing((text, suffix) => text.endsWith(suffix)),
  strcontains: testing((text, part) => text.includes(part)),
  basename: textual((path) => path.split('/').findLast(Boolean) ?? (path ? '/' : '.')),
  dirname: textual((path) =>
    path.startsWith('/') ? `/${joinPaths(directoryOf(path))}` : joinPaths(directoryOf(path)) || '.',
  ),
  split: computing((separator, text) => textList(split(asText(text), asText(separator)))),
  join: computing((separator, ...lists) => string(joined(lists.flatMap(asItems).map(asText), asText(separator)))),

  indent: computing((width, text) => {
    const spaces = asInteger(width) < 0 ? invalid() : asInteger(width);
    allowLength(spaces);
    return string(joined(asText(text).split('\n'), `\n${' '.repeat(spaces)}`));
  }),

  substr: computing((text, offset, length) => {
    const rest = graphemes(asText(text)).slice(asInteger(offset));
    return string(rest.slice(0, asInteger(length) < 0 ? undefined : asInteger(length)).join(''));
  }),
};
