export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const MOST_LISTED = 3;

/** "a, b and c", or "a, b, c and 12 more". */
export function listed(items: string[]): string {
  const rest = items.length - MOST_LISTED;
  return new Intl.ListFormat('en-GB').format(rest > 0 ? [...items.slice(0, MOST_LISTED), `${rest} more`] : items);
}

/** Leaves out the middle of a text that is too long. */
export function elide(text: string, longest: number): string {
  const head = Math.floor(longest * 0.4);
  return text.length <= longest ? text : `${text.slice(0, head)}…${text.slice(head + 1 - longest)}`;
}
