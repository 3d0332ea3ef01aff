import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { invalid } from '../evaluate/compute.ts';
import { textual, type Family } from './builtin.ts';
import { toBase64, utf8 } from './encodings.ts';

const digest = (hash: (bytes: Uint8Array) => Uint8Array, spell: (bytes: Uint8Array) => string) =>
  textual((text) => spell(hash(utf8(text))));

/** The namespaces of RFC 4122, by the one digit in which they differ. */
const NAMESPACES = new Map(Object.entries({ dns: 0, url: 1, oid: 2, x500: 4 }));

function uuidv5(namespace: string, name: string): string {
  const known = NAMESPACES.get(namespace);
  const digits =
    known === undefined ? namespace.replace(/^urn:uuid:|[{}-]/g, '') : `6ba7b81${known}9dad11d180b400c04fd430c8`;
  if (!/^[\da-f]{32}$/i.test(digits)) invalid();
  const bytes = sha1(concatBytes(hexToBytes(digits), utf8(name)))
    .slice(0, 16)
    .map((byte, i) => (i === 6 ? (byte & 0x0f) | 0x50 : i === 8 ? (byte & 0x3f) | 0x80 : byte));
  return bytesToHex(bytes).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export const HASHES: Family = {
  md5: digest(md5, bytesToHex),
  sha1: digest(sha1, bytesToHex),
  sha256: digest(sha256, bytesToHex),
  sha512: digest(sha512, bytesToHex),
  base64sha256: digest(sha256, toBase64),
  base64sha512: digest(sha512, toBase64),
  uuidv5: textual(uuidv5),
};
