/** The source of a regular expression for a Go string with its quotes. It captures nothing. */
export const STRING_PATTERN = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

const ESCAPE = /((?:\\x[\da-fA-F]{2})+)|\\u([\da-fA-F]{4})|\\U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|\\(.)/g;
const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
const decodeBytes = (escapes: string): string =>
  utf8.decode(Uint8Array.from(escapes.split('\\x').slice(1), (hex) => parseInt(hex, 16)));

/** Resolves the escapes of Go, which are not those of JSON: `\a`, `\v`, `\U…`, and `\x…` for one byte. */
export const unescape = (text: string): string =>
  text.replace(ESCAPE, (_, bytes, short, long, plain) => {
    if (bytes) return decodeBytes(bytes);
    return plain ? (CONTROLS[plain] ?? plain) : String.fromCodePoint(parseInt(short ?? long, 16));
  });

export const unquote = (quoted: string): string => unescape(quoted.slice(1, -1));
