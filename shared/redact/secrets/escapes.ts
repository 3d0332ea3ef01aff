/** The backslash escapes of JSON, Go and HCL, the entities of XML, a URL's bytes and a shell's quote, one at a time. */
const ESCAPE =
  /\\(?:u[\da-f]{4}|U00(?:0[\da-f]|10)[\da-f]{4}|x[0-7][\da-f]|[abfnrtv"'\\/])|&(?:amp|lt|gt|quot|apos|#\d{1,6}|#x[\da-f]{1,5});|%[0-7][\da-f]|(?:%|\\x)[c-f][\da-f](?:(?:%|\\x)[89ab][\da-f]){1,3}|\$\$(?=\{)|%%(?=\{)|'\\''/gi;

const NAMED = new Map([
  ...Object.entries({ '\\a': '\x07', '\\b': '\b', '\\f': '\f', '\\n': '\n', '\\r': '\r', '\\t': '\t', '\\v': '\v' }),
  ...Object.entries({ '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'", "'\\''": "'" }),
]);
const UTF8 = new TextDecoder();

function decode(escape: string): string {
  const named = NAMED.get(escape.toLowerCase());
  if (named) return named;
  if (escape.length === 2) return escape.slice(1);
  if (/^&#\d/.test(escape)) return String.fromCodePoint(parseInt(escape.slice(2)));
  const numbers = (escape.match(/[\da-f]+/gi) ?? []).map((digits) => parseInt(digits, 16));
  return /^(?:%|\\x)/i.test(escape) ? UTF8.decode(Uint8Array.from(numbers)) : String.fromCodePoint(...numbers);
}

/** A rewritten text that can say where each of its positions was. */
interface Rewritten {
  text: string;
  origin(index: number): number;
}

/** `String.replace` for a global pattern that captures nothing. Positions are worked out only when one is asked for. */
function rewrite(original: string, pattern: RegExp, by: (match: string) => string, text: string): Rewritten {
  let shifts: { from: number; by: number }[] | undefined;
  function measure() {
    let total = 0;
    return Array.from(original.matchAll(pattern), ({ 0: match, index }) => {
      total += match.length - by(match).length;
      return { from: index + match.length - total, by: total };
    });
  }
  return {
    text,
    origin(index) {
      shifts ??= measure();
      let [low, high] = [0, shifts.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((shifts[middle]?.from ?? 0) <= index) low = middle + 1;
        else high = middle;
      }
      return index + (shifts[low - 1]?.by ?? 0);
    },
  };
}

/** Takes off one layer of escapes. */
export const unescaped = (text: string): Rewritten => rewrite(text, ESCAPE, decode, text.replace(ESCAPE, decode));

/** What wrapping may put inside a secret, with the frame of Terraform's messages. Backslashes continue lines. */
const FILLER = /[\s│\\]+/g;

export const unwrapped = (text: string): Rewritten => rewrite(text, FILLER, () => '', text.replace(FILLER, ''));

/** The base64 characters that depend on the text alone, at each of its three alignments, in both alphabets. */
export function base64Spellings(text: string): string[] {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');
  return [0, 1, 2].flatMap((shift) => {
    const whole = btoa('\0'.repeat(shift) + bytes);
    const core = whole.slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3));
    return [core, core.replaceAll('+', '-').replaceAll('/', '_')];
  });
}

/** Nine bytes of ASCII. Few long words pass for that, as each of the first three digits of a group loses bits. */
const BASE64_START =
  /(?<![A-Za-z\d+/])(?:[CDI-Za-f][A-HQ-Xg-nw-z0-3][ABEFIJMNQRUVYZcdghklopstwx014589][A-Za-z\d+/]){3}/g;
const BASE64_LINES = /[A-Za-z\d+/]+(?:\r?\n[ \t│]*[A-Za-z\d+/]+){0,20000}/y;
const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

/** The texts that are written in base64, on one line or several. `range` says which characters spell a part of one. */
export function* base64Texts(text: string) {
  for (let from = 0; ;) {
    BASE64_START.lastIndex = from;
    const start = BASE64_START.exec(text);
    if (!start) return;
    from = BASE64_START.lastIndex;

    BASE64_LINES.lastIndex = start.index;
    const { text: digits, origin } = unwrapped(BASE64_LINES.exec(text)?.[0] ?? '');
    const bytes = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
    // Words that follow the base64 decode to nonsense.
    const [decoded = ''] = UTF8.decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))).split('\ufffd', 1);
    const at = (index: number, round: (digits: number) => number) => round((bytesOf(decoded.slice(0, index)) * 4) / 3);
    const range = (first: number, end: number) => ({
      start: start.index + origin(at(first, Math.floor)),
      end: start.index + origin(at(end, Math.ceil) - 1) + 1,
    });
    from = Math.max(from, range(0, decoded.length).end);
    yield { text: decoded, range };
  }
}
