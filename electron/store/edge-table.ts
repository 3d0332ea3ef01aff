import type { Address } from '../../shared/model/address.ts';
import type { Edge } from '../../shared/model/analysis.ts';
import type { Database } from './sqlite.ts';

/** The edges of the working database. */
export class EdgeTable {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add({ hops, ...ends }: Edge): void {
    const row = [ends.from.resource, ends.to.resource, JSON.stringify(ends), JSON.stringify(hops)];
    this.#db.run('INSERT INTO edges VALUES (?, ?, ?, ?)', ...row);
  }

  at(end: 'source' | 'reader', address: Address): Edge[] {
    return this.#db
      .all<{ ends: string; hops: string }>(`SELECT ends, hops FROM edges WHERE ${end} = ? ORDER BY rowid`, address)
      .map(({ ends, hops }) => ({ ...JSON.parse(ends), hops: JSON.parse(hops) }));
  }

  all(): Omit<Edge, 'hops'>[] {
    const [row] = this.#db.all<{ list: string | null }>('SELECT group_concat(ends ORDER BY rowid) AS list FROM edges');
    return JSON.parse(`[${row?.list ?? ''}]`);
  }
}
