// Errors, log lines and notes: sentences with names and values among them.
import { isBuiltin } from '../../config/functions/call.ts';
import type { Names } from './names.ts';
import { GO, isWording, OPTIONS } from './public-words.ts';
import type { Words } from './words.ts';

/** A value that was cut off has no closing quote. */
const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?/g;
/** Not where it is part of a path, a URL or a mail address, which are values. */
const IDENTIFIER = /(?<![\p{L}\p{N}_@\\-])-?[A-Za-z_][\w-]*(?![\p{L}\p{N}_@-])/gu;
/** What Terraform quotes after these words is a name. */
const BEFORE_NAME =
  /(?:Name:|\b(?:[Pp]rovider|resource|data|module|variable|output|attribute|argument|block|type|function|named|The) )(?:"[\w-]+" )?$/;
const IN_SOURCE = /(?:^|[Pp]rovider\S* ?\\?)"(?:[\w.-]+\/){0,2}$/;
const HEAD = /(?<![\w.-])([\w-]*)\.(?:[\w-]+\.)*$/;
const ALONE = { before: /^$|[\s([`*]/, after: /^(?:['’](?:s|t)\b|[.,:;!?)\]`]*(?:\s|$))/ };

/** Passes to `replace` all but the identifiers that stay. */
function around(
  text: string,
  stays: (word: string, index: number) => boolean,
  replace: (rest: string) => string,
): string {
  let [out, from] = ['', 0];
  for (const { 0: word, index } of text.matchAll(IDENTIFIER)) {
    if (!stays(word, index)) continue;
    out += replace(text.slice(from, index)) + word;
    from = index + word.length;
  }
  return out + replace(text.slice(from));
}

export function messageStandIns({ all: names, labels }: Pick<Names, 'all' | 'labels'>, words: Words) {
  const nameParts = new Set([...names].filter((name) => name.includes('_')).flatMap((name) => name.split('_')));
  /** `NewComputed`, or an API's `ListQueueTags`. */
  function isRunTogether(word: string): boolean {
    const parts = /^(?:[A-Z][a-z]+\d{0,2}){1,8}$/.test(word)
      ? word.split(/(?=[A-Z])/).map((part) => part.toLowerCase())
      : [];
    return parts.length > 0 && parts.every((part) => GO.has(part) || isWording(part) || nameParts.has(part));
  }

  function staysIn(text: string, word: string, index: number): boolean {
    const [before, after] = [text.charAt(index - 1), text.slice(index + word.length, index + word.length + 6)];
    if (isRunTogether(word) || GO.has(word) || OPTIONS.has(word)) return true;
    if (isBuiltin(word) && text === `"${word}"`) return true;
    if (names.has(word) && (!labels.has(word) || before === '.' || before === '"')) {
      const earlier = text.slice(Math.max(0, index - 100), index);
      if (before === '/' || after.startsWith('/')) return IN_SOURCE.test(earlier);
      // Behind a word that is no name, it is part of a host's.
      const head = before === '.' && HEAD.exec(earlier)?.[1];
      return !head || names.has(head);
    }
    const isEveryday = word.toLowerCase().split(/[-_]/).every(isWording);
    return isEveryday && ALONE.before.test(before) && ALONE.after.test(after);
  }

  const sentence = (text: string, replace = words.text) =>
    around(text, (word, index) => staysIn(text, word, index), replace);

  /** What stands in quotes is a value, unless it is a key or Terraform calls it a name. */
  function message(text: string): string {
    let [out, from] = ['', 0];
    for (const { 0: quoted, index } of text.matchAll(QUOTED)) {
      const end = index + quoted.length;
      const isName = text[end] === ':' || BEFORE_NAME.test(text.slice(Math.max(0, index - 100), index));
      out += sentence(text.slice(from, index)) + (isName ? sentence(quoted) : words.text(quoted));
      from = end;
    }
    return out + sentence(text.slice(from));
  }

  /** It was written to be read: only what has a stand-in elsewhere gets it. */
  const note = (text: string): string => sentence(text, words.known);

  return { message, note };
}
