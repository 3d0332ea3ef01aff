import { createRequire } from 'node:module';
import { memoize } from '../../shared/model/collections.ts';

export type Parameter = string | number | Uint8Array | null;

export interface Database {
  exec(sql: string): void;
  run(sql: string, ...parameters: Parameter[]): void;
  all<Row>(sql: string, ...parameters: Parameter[]): Row[];
  close(): void;
}

interface Statement {
  run(parameters: Parameter[]): unknown;
  all(parameters: Parameter[]): unknown[];
  finalize?(): void;
}
type Driver = new (file: string) => Pick<Database, 'exec' | 'close'> & { prepare(sql: string): Statement };

const load = createRequire(import.meta.url);

/** The native driver crashes the process below Node-API 10 (Node 20), where the WebAssembly one stands in. */
export function openDatabase(file: string): Database {
  const Driver: Driver =
    Number(process.versions.napi) >= 10 ? load('better-sqlite3') : load('node-sqlite3-wasm').Database;
  const connection = new Driver(file);
  const statements: Statement[] = [];
  const prepared = memoize((sql: string) => {
    const statement = connection.prepare(sql);
    statements.push(statement);
    return statement;
  });
  return {
    exec: (sql) => connection.exec(sql),
    run: (sql, ...parameters) => void prepared(sql).run(parameters),
    all: <Row>(sql: string, ...parameters: Parameter[]) => prepared(sql).all(parameters) as Row[],
    close() {
      for (const statement of statements) statement.finalize?.();
      connection.close();
    },
  };
}
