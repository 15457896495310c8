import { join } from 'node:path';
import { messageOf } from '@parapet/core';
import { DataSource, type DataSourceOptions, type QueryRunner } from 'typeorm';
import type { Config } from '../config/config';
import { ENTRIES } from '../config/data-folder';
import { StartupError } from '../config/startup-error';
import type { ServerModule } from '../server-module';
import type { Migration } from './migration';
import { SqliteDriver } from './sqlite-driver';

export interface Connections {
  writer: DataSource;
  reader: DataSource;
  migrations: Migration[];
}

/** A database as it was found, before any migration. */
export interface Schema {
  records: DataSource;
  known: Migration[];
  applied: Migration[];
}

/** How a server's connections are known to PostgreSQL. */
export const SERVER_NAME = 'parapet';

const CONNECT_TIMEOUT_MS = 10_000;

export function sqliteOptions(database: string): DataSourceOptions {
  return { type: 'better-sqlite3', driver: SqliteDriver, database, enableWAL: true };
}

export async function postgresOptions(
  url: string,
  applicationName = SERVER_NAME,
): Promise<DataSourceOptions> {
  return {
    type: 'postgres',
    driver: (await import('pg')).default,
    url,
    applicationName,
    parseInt8: true,
    installExtensions: false,
    connectTimeoutMS: CONNECT_TIMEOUT_MS,
  };
}

export async function connect(options: DataSourceOptions): Promise<DataSource> {
  try {
    return await new DataSource(options).initialize();
  } catch (error) {
    const where = 'database' in options ? String(options.database) : 'at PARAPET_DATABASE_URL';
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new StartupError(`Cannot open the database ${where}: ${cause}`);
  }
}

export const migrationsOf = (parts: ServerModule[]): Migration[] =>
  parts.flatMap((part) => part.migrations ?? []);

export async function appliedMigrations(
  runner: QueryRunner,
  known: Migration[],
): Promise<Migration[]> {
  const applied = (await runner.hasTable('migrations'))
    ? ((await runner.query('SELECT name FROM migrations')) as { name: string }[])
    : [];
  return applied.map(({ name }) => {
    const migration = known.find((ours) => ours.name === name);
    if (migration) return migration;
    throw new StartupError(
      `The database was written by a newer version of Parapet: this one does not know its migration ${name}. Upgrade Parapet.`,
    );
  });
}

/** Opens the database and changes nothing. */
export async function openSchema(config: Config, parts: ServerModule[]): Promise<Schema> {
  const { databaseUrl, dataDir } = config;
  const known = migrationsOf(parts);
  const records = await connect({
    ...(databaseUrl
      ? await postgresOptions(databaseUrl)
      : sqliteOptions(join(dataDir, ENTRIES.records))),
    entities: parts.flatMap((part) => part.entities ?? []),
    migrations: known.map((migration) => migration.runnable),
    // So that an OR in one condition cannot escape the scope's.
    isolateWhereStatements: true,
  });
  const runner = records.createQueryRunner();
  try {
    const applied = await appliedMigrations(runner, known).finally(() => runner.release());
    return { records, known, applied };
  } catch (error) {
    await records.destroy();
    throw error;
  }
}

/** Opens the database and, unless `beforeMigrating` throws, brings its schema up to date. */
export async function openConnections(
  config: Config,
  parts: ServerModule[],
  beforeMigrating: (schema: Schema) => Promise<void>,
): Promise<Connections> {
  const schema = await openSchema(config, parts);
  const { records: writer, known: migrations } = schema;
  try {
    await beforeMigrating(schema);
    await writer.runMigrations({ transaction: 'each' });
    if (config.databaseUrl) return { writer, reader: writer, migrations };
    await writer.query('PRAGMA synchronous = FULL');
    // TypeORM has one SQLite connection, on which a read would see uncommitted rows.
    const reader = await connect(writer.options);
    await reader.query('PRAGMA query_only = ON');
    return { writer, reader, migrations };
  } catch (error) {
    await writer.destroy();
    throw error;
  }
}
