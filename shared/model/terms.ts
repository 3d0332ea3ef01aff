/** What JSON, XML, a form or a query puts around a value. A key comes with what follows it, and is left out. */
const TERM = /"[^"\n]{1,200}"\s*:|<[^<>\n]{1,200}>|[\w.]{1,200}=|([^\s"<>&=?,{}[\]\\]{2,2048})/g;
const COMMON = /^(?:true|false|null|\d{1,3})$/;

function decoded(term: string): string {
  try {
    return term.includes('%') ? decodeURIComponent(term) : term;
  } catch {
    return term;
  }
}

/** The values in an HTTP message, whatever its format. A path also gives each of its parts and each of its ends. */
export function termsIn(message: string): Set<string> {
  const terms = new Set<string>();
  for (const [, term] of message.matchAll(TERM)) if (term && !COMMON.test(term)) terms.add(decoded(term));
  const path = /^\/[^\s?]{1,1000}/.exec(message)?.[0].split('/').slice(1).map(decoded) ?? [];
  for (const [index, part] of path.entries()) if (part) terms.add(part).add(path.slice(index).join('/'));
  return terms;
}
