import { fromJson, parseJson } from '../../model/json.ts';
import { Refusal } from '../../model/limits.ts';
import { object, sequence, string, type Value } from '../../model/value.ts';
import { invalid, unsupported } from '../evaluate/compute.ts';
import { asText, sortedMembers } from '../evaluate/primitives.ts';
import { computing, textual, type Family } from './builtin.ts';

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export const toBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

/** Runs a decoder that throws on bad input. */
export function decoded<T>(decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    return error instanceof Refusal || error instanceof RangeError ? unsupported() : invalid();
  }
}

function fromBase64(text: string): Uint8Array {
  const digits = text.replace(/[\r\n]/g, '');
  if (digits.length % 4 !== 0 || /\s/.test(digits)) invalid();
  return Uint8Array.from(
    decoded(() => atob(digits)),
    (character) => character.charCodeAt(0),
  );
}

const textIn = (bytes: Uint8Array, encoding = 'utf-8'): string =>
  decoded(() => new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes));

function bytesIn(text: string, encoding: string): Uint8Array {
  if (/^utf-8$/i.test(encoding)) return utf8(text);
  if (!/^utf-16le$/i.test(encoding)) unsupported();
  return Uint8Array.from({ length: text.length * 2 }, (_, i) => text.charCodeAt(i >> 1) >> (8 * (i % 2)));
}

const hexOf = (character: string, width: number): string => character.charCodeAt(0).toString(16).padStart(width, '0');

/** Go escapes what HTML would read. */
const quoted = (text: string): string =>
  JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, (character) => `\\u${hexOf(character, 4)}`);

export function toJson(value: Value): string {
  if (value.kind === 'sequence') return `[${value.items.map(toJson).join(',')}]`;
  if (value.kind === 'object')
    return `{${sortedMembers(value)
      .map(([key, member]) => `${quoted(key)}:${toJson(member)}`)
      .join(',')}}`;
  return value.kind === 'string' ? quoted(value.value) : value.kind === 'null' ? 'null' : asText(value);
}

function fromCsv(text: string): Value {
  const field = /(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*))(,|\n+|$)/y;
  const source = text.replaceAll('\r\n', '\n').replace(/^\n+/, '');
  const rows: string[][] = [];
  for (let row: string[] = []; field.lastIndex < source.length || row.length > 0;) {
    const [, inQuotes, bare = '', end] = field.exec(source) ?? invalid();
    row.push(inQuotes?.replaceAll('""', '"') ?? bare);
    if (end === ',') continue;
    rows.push(row);
    row = [];
  }
  const [header = invalid(), ...records] = rows;
  if (new Set(header).size < header.length || records.some(({ length }) => length !== header.length)) invalid();
  return sequence(
    records.map((record) => object(header.map((name, i) => [name, string(record[i] ?? '')]))),
    'list',
  );
}

export const ENCODINGS: Family = {
  base64encode: textual((text) => toBase64(utf8(text))),
  base64decode: textual((text) => textIn(fromBase64(text))),
  textencodebase64: textual((text, encoding) => toBase64(bytesIn(text, encoding))),
  textdecodebase64: textual((text, encoding) => textIn(fromBase64(text), encoding)),
  jsonencode: computing((value) => string(toJson(value))),
  jsondecode: computing((text) => decoded(() => fromJson(parseJson(asText(text))))),
  csvdecode: computing((text) => fromCsv(asText(text))),
  urlencode: textual((text) =>
    decoded(() => encodeURIComponent(text))
      .replace(/[!'()*]/g, (character) => `%${hexOf(character, 2).toUpperCase()}`)
      .replaceAll('%20', '+'),
  ),
  urldecode: textual((text) => decoded(() => decodeURIComponent(text.replaceAll('+', ' ')))),
};
