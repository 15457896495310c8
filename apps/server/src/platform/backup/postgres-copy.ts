import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import type { DataSource, QueryRunner } from 'typeorm';
import { appliedMigrations, connect, sqliteOptions } from '../database/connections';
import type { Migration } from '../database/migration';
import { quoted, tablesOf, withSqlite } from './records-file';

export const ROWS_PER_STEP = 500;

type Value = string | number | boolean | null;

async function createSchema(file: string, migrations: Migration[]): Promise<void> {
  const runnables = migrations.map(({ runnable }) => runnable);
  const empty = await connect({ ...sqliteOptions(':memory:'), migrations: runnables });
  try {
    await empty.runMigrations();
    await empty.query('VACUUM INTO ?', [file]);
  } finally {
    await empty.destroy();
  }
}

async function copyTable(
  from: QueryRunner,
  to: DatabaseSyncInstance,
  table: string,
  signal?: AbortSignal,
): Promise<void> {
  const columns = to
    .prepare(`SELECT * FROM ${quoted(table)}`)
    .columns()
    .map(({ name }) => name);
  const names = columns.map(quoted).join(', ');
  const insert = to.prepare(
    `INSERT INTO ${quoted(table)} (${names}) VALUES (${columns.map(() => '?').join(', ')})`,
  );
  to.exec(`DELETE FROM ${quoted(table)}`);
  await from.query(`DECLARE copied NO SCROLL CURSOR FOR SELECT ${names} FROM ${quoted(table)}`);
  for (;;) {
    signal?.throwIfAborted();
    const rows = (await from.query(`FETCH ${ROWS_PER_STEP} FROM copied`)) as Record<
      string,
      Value
    >[];
    if (rows.length === 0) break;
    for (const row of rows) {
      insert.run(
        ...Object.values(row).map((value) => (typeof value === 'boolean' ? +value : value)),
      );
    }
  }
  await from.query('CLOSE copied');
}

/**
 * Writes one moment of a PostgreSQL database to an SQLite file. The migrations give both the same
 * schema, so this needs no `pg_dump` of the right version, and a backup restores to either.
 */
export async function copyPostgres(
  source: DataSource,
  known: Migration[],
  file: string,
  signal?: AbortSignal,
): Promise<void> {
  const runner = source.createQueryRunner();
  try {
    await runner.startTransaction('REPEATABLE READ');
    await createSchema(file, await appliedMigrations(runner, known));
    await withSqlite(file, async (copy) => {
      copy.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN');
      for (const table of tablesOf(copy)) {
        if (table !== 'migrations') await copyTable(runner, copy, table, signal);
      }
      copy.exec('COMMIT');
    });
  } finally {
    await runner.rollbackTransaction().catch(() => {});
    await runner.release();
  }
}
