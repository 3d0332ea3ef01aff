import { base64Texts, unescaped } from './escapes.ts';
import type { Span } from './secrets.ts';

/** Encodings inside one another, as in a URL in JSON in a Go string in a JSON log. */
const LAYERS = 5;

/** Applies `find` to a text and to all that is escaped or encoded in it. The spans are those of the text as written. */
export function search(text: string, find: (text: string) => Span[], layers = LAYERS): Span[] {
  const spans = find(text);
  if (layers === 0) return spans;
  for (const { text: decoded, range } of base64Texts(text)) {
    for (const { start, end, secret } of search(decoded, find, layers - 1))
      spans.push({ ...range(start, end), secret });
  }
  const { text: plain, origin } = unescaped(text);
  if (plain === text) return spans;
  const deeper = search(plain, find, layers - 1);
  return spans.concat(deeper.map(({ start, end, secret }) => ({ start: origin(start), end: origin(end), secret })));
}

/** In order and apart. A secret inside another disappears in it, and two that overlap become one. */
export function merge(text: string, spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.toSorted((first, second) => first.start - second.start || second.end - first.end)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push({ ...span });
    else if (span.end > last.end) {
      last.end = span.end;
      last.secret = { text: text.slice(last.start, last.end), reason: last.secret.reason };
    }
  }
  return merged;
}
