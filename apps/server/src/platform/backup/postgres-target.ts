import { messageOf } from '@parapet/core';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import { MigrationExecutor, type DataSource, type QueryRunner } from 'typeorm';
import { connect, postgresOptions, SERVER_NAME } from '../database/connections';
import type { Migration } from '../database/migration';
import { BackupError } from './manifest';
import { ROWS_PER_STEP } from './postgres-copy';
import { quoted, tablesOf, valuesOf, withSqlite } from './records-file';

const WHERE = 'The database at PARAPET_DATABASE_URL';

function parentsFirst(records: DatabaseSyncInstance): string[] {
  const [seen, ordered] = [new Set(['migrations']), [] as string[]];
  const visit = (table: string): void => {
    if (seen.has(table)) return;
    seen.add(table);
    const name = table.replaceAll("'", "''");
    valuesOf(records, `SELECT "table" FROM pragma_foreign_key_list('${name}')`).forEach(visit);
    ordered.push(table);
  };
  tablesOf(records).forEach(visit);
  return ordered;
}

async function loadTable(
  from: DatabaseSyncInstance,
  to: QueryRunner,
  table: string,
  signal?: AbortSignal,
): Promise<void> {
  const name = quoted(table);
  const after = from.prepare(
    `SELECT rowid AS "#", * FROM ${name} WHERE rowid > ? ORDER BY rowid LIMIT ?`,
  );
  for (let rows = after.all(0, ROWS_PER_STEP); rows.length > 0;) {
    signal?.throwIfAborted();
    await to.query(`INSERT INTO ${name} SELECT * FROM json_populate_recordset(NULL::${name}, $1)`, [
      JSON.stringify(rows),
    ]);
    rows = after.all((rows.at(-1) as { '#': number })['#'], ROWS_PER_STEP);
  }
}

/** A PostgreSQL database being restored into, in one transaction: until `commit`, it is as it was. */
export class PostgresTarget {
  private constructor(
    private readonly source: DataSource,
    private readonly runner: QueryRunner,
  ) {}

  static async open(url: string): Promise<PostgresTarget> {
    const source = await connect(await postgresOptions(url, 'parapet restore'));
    return new PostgresTarget(source, source.createQueryRunner());
  }

  /** Refuses a database that a server is using, or that is another program's. */
  async holdsData(): Promise<boolean> {
    const servers = await this.values(
      `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = '${SERVER_NAME}'`,
    );
    if (servers.length > 0) {
      throw new BackupError(`${WHERE} is in use by a Parapet server. Stop it first.`);
    }
    const tables = await this.tables();
    if (tables.length === 0) return false;
    if (['migrations', 'audit_chains'].every((table) => tables.includes(table))) return true;
    throw new BackupError(`${WHERE} holds another program's tables. Restore into an empty one.`);
  }

  /** `ours` are this version's tables; `applied`, the migrations that the backup had. */
  async load(
    file: string,
    { ours, known, applied }: { ours: string[]; known: Migration[]; applied: string[] },
    signal?: AbortSignal,
  ): Promise<void> {
    const { source, runner } = this;
    source.migrations.push(
      ...known.filter(({ name }) => applied.includes(name)).map(({ runnable }) => new runnable()),
    );
    try {
      await runner.startTransaction();
      await withSqlite(file, async (records) => {
        await this.drop([...ours, ...tablesOf(records)], known);
        await new MigrationExecutor(source, runner).executePendingMigrations();
        const tables = parentsFirst(records);
        await runner.query(`TRUNCATE ${tables.map(quoted).join(', ')}`);
        for (const table of tables) await loadTable(records, runner, table, signal);
      });
    } catch (error) {
      signal?.throwIfAborted();
      throw new BackupError(`${WHERE} did not take the records: ${messageOf(error)}`);
    }
  }

  commit(): Promise<void> {
    return this.runner.commitTransaction();
  }

  async close(): Promise<void> {
    if (this.runner.isTransactionActive) await this.runner.rollbackTransaction().catch(() => {});
    await this.runner.release();
    await this.source.destroy();
  }

  private async drop(ours: string[], known: Migration[]): Promise<void> {
    const tables = await this.tables();
    if (tables.length === 0) return;
    const applied = await this.values('SELECT name FROM migrations');
    // Going back from a newer version, this one cannot tell which tables were that one's.
    const isNewer = applied.some((name) => !known.some((migration) => migration.name === name));
    const dropped = tables.filter((table) => isNewer || ours.includes(table));
    await this.runner.query(`DROP TABLE ${dropped.map(quoted).join(', ')}`);
  }

  private tables(): Promise<string[]> {
    return this.values('SELECT tablename FROM pg_tables WHERE schemaname = current_schema()');
  }

  private async values(sql: string): Promise<string[]> {
    const rows = (await this.runner.query(sql)) as object[];
    return rows.map((row) => String(Object.values(row)[0]));
  }
}
