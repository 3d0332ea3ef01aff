import type { Answers, Hit } from '../../shared/api/answers.ts';
import { textOf } from '../../shared/browse/attributes.ts';
import type { Resource } from '../../shared/model/analysis.ts';
import { uniqueBy } from '../../shared/model/collections.ts';
import { formatPath, type Path } from '../../shared/model/path.ts';
import { leaves } from '../../shared/model/value.ts';
import type { Database } from './sqlite.ts';
import { where, wordsOf, type Clause } from './working-schema.ts';

const SNIPPET = 120;
const HITS_PER_INSTANCE = 5;

/** Each attribute with each value that it has had. Nothing that was masked is in them, so no search can confirm a guess. */
function entriesOf({ stages }: Resource): { path: Path; text: string; line: string }[] {
  const entries = uniqueBy(Object.values(stages), ({ value }) => JSON.stringify(value))
    .flatMap(({ value }) => leaves(value))
    .filter(([path]) => path.length > 0)
    .map(([path, leaf]) => {
      const text = textOf(leaf).replace(/[\n\0]/g, ' ');
      return { path, text, line: `${formatPath(path)}\t${text}`.toLowerCase() };
    });
  return uniqueBy(entries, ({ line }) => line);
}

function snippetOf(text: string, words: string[]): string {
  const lower = text.toLowerCase();
  const at = words.map((word) => lower.indexOf(word)).find((index) => index >= 0) ?? 0;
  const start = Math.max(0, Math.min(at - SNIPPET / 4, text.length - SNIPPET));
  return `${start > 0 ? '…' : ''}${text.slice(start, start + SNIPPET)}${start + SNIPPET < text.length ? '…' : ''}`;
}

/** The search text of the working database: an instance's address, then a line for each attribute and value. */
export class SearchTable {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(id: number, resource: Resource): void {
    const lines = [resource.address.toLowerCase(), ...entriesOf(resource).map(({ line }) => line)];
    this.#db.run('INSERT INTO search VALUES (?, ?)', id, lines.join('\n'));
  }

  /** Addresses come first. A word may be in the address while the others are in an attribute or its value. */
  find(query: string, limit: number): Answers['search'] {
    const words = wordsOf(query);
    if (words.length === 0) return { hits: [], more: false };
    const named = this.#addresses(words, limit + 1);
    const hits = [...named.values()];
    for (const { id, text } of this.#holding(words)) {
      if (hits.length > limit) break;
      const [address = '', ...lines] = text.split('\n');
      const wanted = words.filter((word) => !address.includes(word));
      const matches = (line: string) => wanted.every((word) => line.includes(word));
      if (!named.has(id) && lines.some(matches)) hits.push(...this.#attributes(id, matches, wanted));
    }
    return { hits: hits.slice(0, limit), more: hits.length > limit };
  }

  #addresses(words: string[], limit: number): Map<number, Hit> {
    const [condition, parameters] = where(words.map((word): Clause => ['instr(lower(address), ?)', word]));
    const rows = this.#db.all<{ id: number; address: string; deposed: string }>(
      `SELECT id, address, deposed FROM instances WHERE ${condition} ORDER BY length(address), id LIMIT ?`,
      ...[...parameters, limit],
    );
    return new Map(
      rows.map(({ id, address, deposed }) => [id, { address, deposed: deposed || undefined, path: [], snippet: '' }]),
    );
  }

  /** A hundred at a time, since most searches have their fill long before the end. */
  *#holding(words: string[]): Iterable<{ id: number; text: string }> {
    const [condition, parameters] = where(words.map((word): Clause => ['instr(words, ?)', word]));
    const sql = `SELECT id, words AS text FROM search WHERE ${condition} AND id > ? ORDER BY id LIMIT 100`;
    for (let after: number | undefined = -1; after !== undefined;) {
      const rows: { id: number; text: string }[] = this.#db.all(sql, ...parameters, after);
      yield* rows;
      after = rows.at(-1)?.id;
    }
  }

  #attributes(id: number, matches: (line: string) => boolean, words: string[]): Hit[] {
    return this.#db.all<{ resource: string }>('SELECT resource FROM resources WHERE id = ?', id).flatMap((row) => {
      const resource: Resource = JSON.parse(row.resource);
      const { address, deposed } = resource;
      const found = entriesOf(resource).filter(({ line }) => matches(line));
      return uniqueBy(found, ({ path }) => formatPath(path))
        .slice(0, HITS_PER_INSTANCE)
        .map(({ path, text }) => ({ address, deposed, path, snippet: snippetOf(text, words) }));
    });
  }
}
