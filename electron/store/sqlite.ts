import { createRequire } from 'node:module';
import { memoize } from '../../shared/model/collections.ts';

type Parameter = string | number | Uint8Array | null;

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

/** It crashes the process below Node-API 10 (Node 20), and on Linux its binary needs glibc 2.34. */
function nativeDriver(): Driver | undefined {
  if (Number(process.versions.napi) < 10) return undefined;
  try {
    const Native: Driver = load('better-sqlite3');
    // The binary is loaded by the first connection.
    new Native(':memory:').close();
    return Native;
  } catch {
    return undefined;
  }
}

const driver = memoize((): Driver => nativeDriver() ?? load('node-sqlite3-wasm').Database);

export function openDatabase(file: string): Database {
  const connection = new (driver())(file);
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
      for (const statement of statements) {
        try {
          statement.finalize?.();
        } catch {
          // It is finalized all the same: this repeats the error of its last use.
        }
      }
      connection.close();
    },
  };
}
