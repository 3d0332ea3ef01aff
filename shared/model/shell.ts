/** One word for a POSIX shell. Addresses hold brackets and quotes, and their keys are users' text. */
export const quote = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
