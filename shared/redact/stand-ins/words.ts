// Replaces a text word by word. Spaces, punctuation and escapes stay, so JSON is still JSON and an ARN still an ARN.
import { memoize } from '../../model/collections.ts';
import { encodedText } from '../encoded.ts';
import { addressStandIns } from './addresses.ts';
import { BASE64, HEX, Lexicon } from './lexicon.ts';
import { isApiName, PUBLIC } from './public-words.ts';

const { raw } = String;

/** As a placeholder, and as the variable that a minimal configuration makes of it. */
const MASKED = /(masked[-_][\da-f]{8})/;
const ESCAPED_LETTER = /(?<!\\)\\+u(?!00[0-7])([\da-f]{4})/gi;
/** An escape, a telephone number, or whatever lies between spaces and quotes. */
const CHUNK = /\\+(?:[nrt]|u[\da-fA-F]{4})?|\+?\(?\d{1,5}\)?(?: \(?\d{2,5}\)?){2,8}(?![\w.])|[^\s"'`\\]+/g;

const LETTER = raw`(?:[A-Za-z\d]|[^\0-\x7f\s…→·’“”│╷╵├─])`;
const OCTET = raw`(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
const COMPASS = '(?:north|south|east|west|central)';
const FORMS = {
  same: [
    raw`%(?:0[9ADad]|[23][\dA-Fa-f]|40|60|[57][B-Fb-f])`,
    raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`,
    raw`(?:2012|2008)-10-17`,
    raw`(?:us|eu|ap|sa|ca|me|af|il|mx|cn|europe|asia)(?:-gov)?-${COMPASS}{1,2}-?\d\d?(?:-?[a-f])?(?!\w)`,
    raw`${COMPASS}{1,2}(?:us|europe|asia)\d?(?!\w)`,
  ].join('|'),
  date: raw`(?:19|2\d)\d\d-[01]\d-[0-3]\d(?!\d)`,
  address: raw`(?:${OCTET}\.){3}${OCTET}(?!\.?\d)`,
  hex: raw`[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}|(?:[\da-f]{4}:)(?:[\da-f]{1,4}:){1,6}(?::|[\da-f]{1,4}(?!\w))`,
  digits: raw`(?=(?:[.-]?\d){7})\d{1,5}(?:[.-]\d{1,5}){2,8}(?!\w)`,
};
const TOKEN = new RegExp(
  `${Object.values(FORMS)
    .map((form) => `(${form})`)
    .join('|')}|${LETTER}+`,
  'g',
);
const SAME = new RegExp(FORMS.same, 'g');
const WORD = new RegExp(`${LETTER}+`, 'g');

/** A letter, a size such as `t3` or `512Mi`, a duration, or a byte as Go prints it. */
const SLIGHT = /^(?:0x\d|[A-Za-z]\d{0,2}|(?:\d{1,3}0?(?:[mnu]?s|[mhdwy]|[kKMGT]i?[bB]?)){1,3})$/;
const PORTS = new Set([1433, 2049, 3306, 3389, 4566, 5432, 6379, 8080, 8200, 8443, 8500, 65535]);
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** Short or round: a count, a port, a size or a period, and hardly anybody's PIN. */
function isPlainNumber(digits: string): boolean {
  const number = Number(digits);
  const isPeriod = (unit: number, most: number) => number % unit === 0 && number <= most;
  if (digits.length <= 3) return true;
  if (digits.length > 10 || digits.startsWith('0')) return false;
  return (
    /^\d\d0+$/.test(digits) ||
    PORTS.has(number) ||
    Number.isInteger(Math.log2(number)) ||
    isPeriod(5 * MINUTE, HOUR) ||
    isPeriod(HOUR, DAY) ||
    isPeriod(DAY, 366 * DAY)
  );
}

const isBase64 = (text: string): boolean =>
  /^[A-Za-z\d+/]{16,}={0,2}$/.test(text) &&
  /[a-z][A-Z]/.test(text) &&
  /[\d=]/.test(text) &&
  text.split('/').length * 12 < text.length;
const LONGEST_HASH = 88;

export interface Choice {
  /** Whether a word, or an address or id as a whole, stays though it is not public. */
  stays(word: string): boolean;
  /** See `Lexicon`. */
  numberOf?(word: string): number;
}

/** Whether a word is one of these texts', in any case. An address or an id counts as one word. */
export function among(texts: string[]): Choice['stays'] {
  const probe = wordsOf({ stays: () => false });
  for (const text of texts) probe.text(text);
  const words = new Set(Array.from(probe.standIns.keys(), (word) => word.toLowerCase()));
  return (word) => words.size > 0 && words.has(word.toLowerCase());
}

export type Words = ReturnType<typeof wordsOf>;

export function wordsOf({ stays, numberOf }: Choice) {
  const isPublic = (word: string) => PUBLIC.has(word.toLowerCase()) || isApiName(word) || stays(word);
  const lexicon = new Lexicon((word) => isPublic(word) || (/^\d+$/.test(word) && isPlainNumber(word)), numberOf);
  const addressOf = addressStandIns();

  const number = (digits: string) => (isPlainNumber(digits) || stays(digits) ? digits : lexicon.digits(digits));

  function word(real: string): string {
    if (isPublic(real) || SLIGHT.test(real)) return real;
    if (/^\d+$/.test(real)) return number(real);
    if (/^(?=.*\d)[\da-f]{4,}$/i.test(real)) return lexicon.shaped(real, HEX);
    // `web1` is `web` and a count.
    const [, stem, count] = /^(\D{2,})(\d\d?)$/.exec(real) ?? [];
    return stem ? word(stem) + count : lexicon.word(real);
  }

  function token(real: string, same?: string, date?: string, address?: string, hex?: string, digits?: string): string {
    if (same || stays(real)) return real;
    if (date)
      return lexicon.draw(real, 'date', (n) => new Date(Date.UTC(2100, 0, 1 + (n % 1e5))).toJSON().slice(0, 10));
    if (address) return addressOf(real) === real ? real : lexicon.draw(real, 'address', () => addressOf(real));
    return hex ? lexicon.shaped(real, HEX) : digits ? lexicon.digits(real) : word(real);
  }

  /** In `k#9L$2p` the punctuation and the single letters are most of the secret. */
  function isJumble(chunk: string): boolean {
    if (chunk.length > 64 || !/[^$][!#$%&*+?@^|~]/.test(chunk)) return false;
    const pieces = chunk.replace(SAME, ' ').match(WORD) ?? [];
    const isTelling = (piece: string) => /\D/.test(piece) && !isPublic(piece);
    return pieces.length > 1 && pieces.join('').length < 4 * pieces.length && pieces.some(isTelling);
  }

  function encoded(real: string): string {
    const plain = encodedText(real);
    if (plain === undefined) return lexicon.shaped(real, BASE64, real.replaceAll('-', '').slice(-LONGEST_HASH));
    const bytes = new TextEncoder().encode(text(plain));
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  }

  const chunk = memoize((real: string): string => {
    if (real.startsWith('\\') || stays(real)) return real;
    if (real.includes(' '))
      return real.replace(/\D/g, '').length < 7 ? real.replace(/\d+/g, number) : lexicon.digits(real);
    const parts = real.split(MASKED);
    if (isBase64(parts.filter((_, index) => index % 2 === 0).join(''))) return encoded(real);
    if (parts.length === 1 && isJumble(real)) return lexicon.word(real);
    return parts.map((part, index) => (index % 2 ? part : part.replace(TOKEN, token))).join('');
  });

  const text = (real: string): string =>
    real.replace(ESCAPED_LETTER, (_, code: string) => String.fromCharCode(parseInt(code, 16))).replace(CHUNK, chunk);

  return {
    text,
    /** It stays a number, whatever its fraction and exponent. */
    number: (real: string): string => real.replace(/\d+/g, number),
    /** By the real word. */
    standIns: lexicon.standIns as ReadonlyMap<string, string>,
    /** Only the words that have a stand-in already, in any case. */
    known: (real: string): string =>
      real
        .split(MASKED)
        .map((part, index) => (index % 2 ? part : part.replace(CHUNK, knownChunk)))
        .join(''),
  };

  function knownChunk(real: string): string {
    const has = (part: string) =>
      [part, part.toLowerCase(), part.replace(/(?<=\D\D)\d\d?$/, '').toLowerCase()].some((one) =>
        lexicon.standIns.has(one),
      );
    const [, core = real, end = ''] = /^(.*?)([.,;:)]{0,3})$/.exec(real) ?? [];
    if (lexicon.standIns.has(core)) return chunk(core) + end;
    return real.replace(TOKEN, (part, ...forms) => (has(part) ? token(part, ...(forms.slice(0, 5) as [])) : part));
  }
}
