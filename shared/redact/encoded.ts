import { PLACEHOLDER } from './placeholder.ts';
import { base64Texts } from './secrets/escapes.ts';

const AROUND = new RegExp(`(${PLACEHOLDER})`);
/** Fewer digits than this are not known for text. */
const SHORTEST = 16;

/** A placeholder may have cut the digits at any bit. */
function textOf(digits: string): string | undefined {
  for (const cut of [0, 1, 2, 3]) {
    const [found] = base64Texts(digits.slice(cut));
    const range = found?.range(0, found.text.length);
    if (found && range?.start === 0 && range.end >= digits.length - cut - 4) return found.text;
  }
  return digits.length < SHORTEST ? '…' : undefined;
}

/** The text that a masked value spells in base64, such as user data, if all of it is text. */
export function encodedText(masked: string): string | undefined {
  const parts = masked.replace(/==?$/, '').split(AROUND);
  const digits = parts.filter((_, index) => index % 2 === 0);
  if (!/^[A-Za-z\d+/]*$/.test(digits.join('')) || digits.every(({ length }) => length < SHORTEST)) return undefined;
  const texts = parts.map((part, index) => (index % 2 || !part ? part : textOf(part)));
  return texts.includes(undefined) ? undefined : texts.join('');
}
