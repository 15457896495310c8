import { DatabaseSync, enhance } from '@photostructure/sqlite';
import { sqliteFunctions } from './predicate-sql';

/** Gives TypeORM the part of better-sqlite3 that it uses, from a driver that needs no compiler. */
export function SqliteDriver(file: string, { timeout }: { timeout?: number }): object {
  const connection = enhance(new DatabaseSync(file, { timeout }));
  for (const [name, implementation] of Object.entries(sqliteFunctions)) {
    connection.function(name, { deterministic: true, varargs: true }, implementation);
  }
  const prepare = connection.prepare.bind(connection);
  return Object.assign(connection, {
    prepare(sql: string) {
      const statement = prepare(sql);
      return Object.assign(statement, { reader: statement.columns().length > 0 });
    },
  });
}
