export type Shell = 'posix' | 'powershell' | 'cmd';

/** Windows programs take `\"` for a quote, and double the backslashes in front of one. */
const escapeQuotes = (word: string): string => word.replace(/(\\*)"/g, '$1$1\\"');

/** One word. Addresses hold brackets and quotes, and their keys are users' text. */
export function quote(word: string, shell: Shell = 'posix'): string {
  if (shell === 'posix') return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  // PowerShell splits a word that starts with a dash at its first dot.
  if (/^(?!-.*\.)[\w+=:./\\-]+$/.test(word)) return word;
  return shell === 'cmd' ? `"${escapeQuotes(word)}"` : `'${escapeQuotes(word).replaceAll("'", "''")}'`;
}
