import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** The source of a regular expression. A placeholder is a valid HCL name and means nothing in any markup. */
export const PLACEHOLDER = 'masked-[0-9a-f]{8}';

/** Without the key, a guess at the text cannot be checked against it. */
export const digestOf = (key: Uint8Array, text: string): string =>
  bytesToHex(hmac(sha256, key, utf8ToBytes(text)).subarray(0, 4));

export const placeholderOf = (key: Uint8Array, secret: string): string => `masked-${digestOf(key, secret)}`;

export const placeholdersIn = (text: string): Set<string> => new Set(text.match(new RegExp(PLACEHOLDER, 'g')));
