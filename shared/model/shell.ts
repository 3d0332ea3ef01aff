export type Shell = 'posix' | 'powershell' | 'cmd';

/** Windows programs take `\"` for a quote, and double the backslashes in front of one. */
const escapeQuotes = (word: string): string => word.replace(/(\\*)"/g, '$1$1\\"');

/** One word. Addresses hold brackets and quotes, and their keys are users' text. */
export function quote(word: string, shell: Shell = 'posix'): string {
  // To zsh, a word that starts with `=` is the path of a program.
  if (shell === 'posix') return /^(?!=)[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  // PowerShell splits a word that starts with a dash at its first dot.
  if (/^(?!-.*\.)[\w+=:./\\-]+$/.test(word)) return word;
  if (shell === 'powershell') return `'${escapeQuotes(word).replace(/['‘-‛]/g, '$&$&')}'`;
  // cmd does not know `\"`, so to it a key lies outside the quotes.
  const quoted = `"${escapeQuotes(word).replace(/\\+$/, '$&$&')}"`;
  return /[&|<>^%]/.test(word) ? quoted.replace(/["&|<>^%]/g, '^$&') : quoted;
}

/**
 * A whole line, from words that are quoted. From 7.3 PowerShell hands `\"` on as it is, and before that it drops a
 * bare `"`. Nothing tells us which one the user has, so the line itself asks for the old way.
 */
export function commandLine(words: string[], shell: Shell = 'posix'): string {
  const line = words.join(' ');
  return shell === 'powershell' && line.includes('"')
    ? `& { $PSNativeCommandArgumentPassing = 'Legacy'; ${line} }`
    : line;
}
