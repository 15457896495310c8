import { join } from 'node:path';
import { messageOf } from '@parapet/core';
import { DataSource, type DataSourceOptions } from 'typeorm';
import type { Config } from '../config/config';
import { StartupError } from '../config/startup-error';
import type { ServerModule } from '../server-module';
import type { Migration } from './migration';
import { SqliteDriver } from './sqlite-driver';

export interface Connections {
  writer: DataSource;
  reader: DataSource;
}

const CONNECT_TIMEOUT_MS = 10_000;

async function driverOptions({ databaseUrl, dataDir }: Config): Promise<DataSourceOptions> {
  if (!databaseUrl) {
    const database = join(dataDir, 'parapet.sqlite');
    return { type: 'better-sqlite3', driver: SqliteDriver, database, enableWAL: true };
  }
  return {
    type: 'postgres',
    driver: (await import('pg')).default,
    url: databaseUrl,
    parseInt8: true,
    installExtensions: false,
    connectTimeoutMS: CONNECT_TIMEOUT_MS,
  };
}

async function connect(options: DataSourceOptions): Promise<DataSource> {
  try {
    return await new DataSource(options).initialize();
  } catch (error) {
    const where = 'database' in options ? String(options.database) : 'at PARAPET_DATABASE_URL';
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new StartupError(`Cannot open the database ${where}: ${cause}`);
  }
}

async function migrate(writer: DataSource, known: Migration[]): Promise<void> {
  const runner = writer.createQueryRunner();
  const applied = (await runner.hasTable('migrations'))
    ? await writer.query<{ name: string }[]>('SELECT name FROM migrations')
    : [];
  await runner.release();
  const foreign = applied.find(({ name }) => !known.some((migration) => migration.name === name));
  if (foreign) {
    throw new StartupError(
      `The database was written by a newer version of Parapet: this one does not know its migration ${foreign.name}. Upgrade Parapet.`,
    );
  }
  await writer.runMigrations({ transaction: 'each' });
}

/** Opens the database and brings its schema up to date. */
export async function openConnections(config: Config, parts: ServerModule[]): Promise<Connections> {
  const migrations = parts.flatMap((part) => part.migrations ?? []);
  const options = {
    ...(await driverOptions(config)),
    entities: parts.flatMap((part) => part.entities ?? []),
    migrations: migrations.map((migration) => migration.runnable),
    // So that an OR in one condition cannot escape the scope's.
    isolateWhereStatements: true,
  };
  const writer = await connect(options);
  try {
    await migrate(writer, migrations);
    if (config.databaseUrl) return { writer, reader: writer };
    await writer.query('PRAGMA synchronous = FULL');
    // TypeORM has one SQLite connection, on which a read would see uncommitted rows.
    const reader = await connect(options);
    await reader.query('PRAGMA query_only = ON');
    return { writer, reader };
  } catch (error) {
    await writer.destroy();
    throw error;
  }
}
