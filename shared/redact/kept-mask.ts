// A kept run knows its secrets only by their placeholders, and that is enough to recognise one that is typed again.
import type { Masked } from '../model/analysis.ts';
import { placeholderOf } from './placeholder.ts';
import { Redactor } from './redactor.ts';
import { findNamed, findPatterns, PATTERNS } from './secrets/patterns.ts';
import type { Span } from './secrets/secrets.ts';

const PIECE = /[\p{L}\p{N}]+|\S/gu;
const MOST_PIECES = 24;

/** Masks what a user writes about such a run. */
export function keptMask(masked: Masked[], key: Uint8Array): (text: string) => string {
  const reasons = new Map(masked.map(({ placeholder, reason }) => [placeholder, reason]));

  function known(text: string): Span[] {
    const pieces = reasons.size > 0 ? [...text.matchAll(PIECE)] : [];
    return pieces.flatMap(({ index: start }, first) =>
      pieces.slice(first, first + MOST_PIECES).flatMap(({ 0: last, index }) => {
        const end = index + last.length;
        const reason = reasons.get(placeholderOf(key, text.slice(start, end)));
        return reason === undefined ? [] : [{ start, end, secret: { text: text.slice(start, end), reason } }];
      }),
    );
  }

  const find = (text: string) => [...known(text), ...findPatterns(text, PATTERNS), ...findNamed(text)];
  const redactor = new Redactor({ find, findChosen: () => [], whole: () => undefined, isName: () => false }, { key });
  return (text) => redactor.text(text);
}
