import type { Facet, Facets, Page } from '../../shared/api/answers.ts';
import { FLAGS, type Flag, type ResourceFilter } from '../../shared/api/arguments.ts';
import { blockOf, typeOf, type Address } from '../../shared/model/address.ts';
import type { Resource, ResourceSummary } from '../../shared/model/analysis.ts';
import { ACTIONS, type Action } from '../../shared/model/plan.ts';
import type { Database } from './sqlite.ts';
import { where, wordsOf, type Clause } from './working-schema.ts';

const bitOf = (flag: Flag) => 1 << FLAGS.indexOf(flag);
const bitsOf = (flags: Flag[]) => flags.reduce((bits, flag) => bits | bitOf(flag), 0);
const moduleOf = (address: Address) => /^(?:module\.[^.]+\.)*/.exec(blockOf(address))?.[0].slice(0, -1) ?? '';
const among = (column: string, names: string[] = []): Clause =>
  names.length > 0 && [`${column} IN (SELECT value FROM json_each(?))`, JSON.stringify(names)];

/** The instances of the working database. */
export class InstanceTable {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(id: number, summary: ResourceSummary, inFinding: boolean): void {
    const { address, deposed = '', action, provider } = summary;
    const has: Record<Flag, unknown> = {
      finding: inFinding,
      failed: summary.progress === 'failed',
      moved: summary.movedFrom,
      importing: summary.importing,
      drifted: summary.drifted,
      tainted: summary.tainted,
      deposed,
    };
    const flags = bitsOf(FLAGS.filter((flag) => has[flag]));
    this.#db.run(
      'INSERT INTO instances VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[id, address, deposed, action, moduleOf(address), typeOf(address), provider, flags, JSON.stringify(summary)],
    );
  }

  addValues(id: number, resource: Resource): void {
    this.#db.run('INSERT INTO resources VALUES (?, ?)', id, JSON.stringify(resource));
  }

  has(address: Address): boolean {
    return this.#db.all('SELECT 1 FROM instances WHERE address = ?', address).length > 0;
  }

  /** Undefined too while its values have yet to be added. */
  resource(address: Address, deposed = ''): Resource | undefined {
    const sql = 'SELECT resource FROM instances JOIN resources USING (id) WHERE address = ? AND deposed = ?';
    const [row] = this.#db.all<{ resource: string }>(sql, address, deposed);
    return row && JSON.parse(row.resource);
  }

  /** The ids that pass a filter, but for its conditions. */
  passing({ actions, modules, types, providers, flags = [], text }: ResourceFilter): number[] {
    const [condition, parameters] = where([
      among('action', actions),
      among('module', modules),
      among('type', types),
      among('provider', providers),
      flags.length > 0 && ['flags & ?', bitsOf(flags)],
      ...wordsOf(text).map((word): Clause => ['(SELECT instr(words, ?) FROM search WHERE id = instances.id)', word]),
    ]);
    const [{ ids = '[]' } = {}] = this.#db.all<{ ids: string }>(
      `SELECT json_group_array(id ORDER BY id) AS ids FROM instances WHERE ${condition}`,
      ...parameters,
    );
    return JSON.parse(ids);
  }

  page(filter: ResourceFilter, offset = 0, limit = -1): Page<ResourceSummary> {
    const ids = this.passing(filter);
    const rows = this.#db.all<{ summary: string }>(
      'SELECT summary FROM instances WHERE id IN (SELECT value FROM json_each(?) LIMIT ? OFFSET ?) ORDER BY id',
      ...[JSON.stringify(ids), limit, offset],
    );
    return { total: ids.length, rows: rows.map(({ summary }) => JSON.parse(summary)) };
  }

  facets(): Facets {
    const count = <Name>(column: string) =>
      this.#db.all<Facet<Name>>(
        `SELECT ${column} AS name, count(*) AS count FROM instances WHERE name IS NOT NULL GROUP BY 1 ORDER BY 1`,
      );
    const byBits = count<number>('flags');
    const sum = (facets: Facet<number>[]) => facets.reduce((total, { count }) => total + count, 0);
    return {
      total: sum(byBits),
      actions: count<Action>('action').sort((x, y) => ACTIONS.indexOf(x.name) - ACTIONS.indexOf(y.name)),
      modules: count('module'),
      types: count('type'),
      providers: count('provider'),
      flags: FLAGS.map((flag) => ({ name: flag, count: sum(byBits.filter(({ name }) => name & bitOf(flag))) })).filter(
        ({ count }) => count > 0,
      ),
    };
  }
}
