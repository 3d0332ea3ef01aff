// Secrets that nothing names or marks, known only by their look.
import type { Secret, Span } from './secrets.ts';
import { ACCOUNT, describes } from './signs.ts';

const WORD = /[\w!#*+^~-]{12,256}/g;
/** A public key, a certificate or an encoded file. */
const BLOB = /[A-Za-z\d+/]{60,}/g;
/** A year or a key's size is part of many a policy's, cipher's and image's name. */
const NUMBER = /^(?!20[0-3]\d$|1024$|2048$|4096$)\d{4,6}$/;
const ASSIGNED_TO = /([\w-]+)"?\s*[:=]\s*(?:\[\s*|cty\.StringVal\()?"?$/;

/** Words and a number, as a person or a password manager joins them: `Walnut-Ferry-4471`. */
function isPassphrase(word: string): boolean {
  const parts = word.split(/[^A-Za-z\d]+/);
  const words = parts.filter((part) => /^[A-Za-z]{2,}$/.test(part));
  return words.length > 1 && words.some((one) => /^[A-Z][a-z]+$/.test(one)) && parts.some((part) => NUMBER.test(part));
}

/** Mostly not syllables, unlike `AmazonEC2RoleforSSM`; or hexadecimal behind an issuer's prefix. */
const isGenerated = (word: string): boolean =>
  /^[a-z_]{2,16}_[\da-f]{32,}$/.test(word) ||
  (word.match(/[A-Za-z\d]{16,}/g) ?? []).some(
    (run) =>
      [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(run)) &&
      run.replace(/[A-Z]?[a-z]{3,}/g, '').length * 2 > run.length,
  );

function wordsThat(text: string, reason: string, holds: (word: string) => boolean): Span[] {
  return [...text.matchAll(WORD)].flatMap(({ 0: word, index: start }) => {
    if (!holds(word)) return [];
    const [, name = ''] = ASSIGNED_TO.exec(text.slice(Math.max(0, start - 64), start)) ?? [];
    return describes(name) ? [] : [{ start, end: start + word.length, secret: { text: word, reason } }];
  });
}

const MAY_HOLD_PASSPHRASE = /[A-Z][a-z]+[_!#*+^~-]|[_!#*+^~-][A-Z][a-z]/;

export const findPassphrases = (text: string): Span[] =>
  MAY_HOLD_PASSPHRASE.test(text) ? wordsThat(text, 'looks like a password', isPassphrase) : [];

/** Twelve digits in a string that are neither a time nor a round size. */
export const accountsIn = (text: string): Secret[] =>
  (text.match(/(?<=["_-])(?<!-[\da-f]{4}-)(?!20[0-3]\d[01])\d{12}(?=["_-])/g) ?? [])
    .filter((digits) => Number(digits) % 1000 !== 0 && Number(digits) % 1024 !== 0)
    .map((digits) => ({ text: digits, reason: ACCOUNT }));

/** Only for what people wrote. What a provider generates is an id or a hash, and often the very fault. */
export const findGenerated = (text: string): Span[] =>
  wordsThat(
    text.replace(BLOB, (blob) => ' '.repeat(blob.length)),
    'looks like a key',
    isGenerated,
  );
