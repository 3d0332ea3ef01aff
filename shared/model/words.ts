export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** `a`, `a and b`, `a, b, c and 4 more`. */
export function enumerate(names: readonly string[], most = 3): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

/** The start of a long text, with an ellipsis behind it. */
export const clip = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most)}…` : text);
