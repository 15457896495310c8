import { mkdir } from 'node:fs/promises';
import { join, sep } from 'node:path';
import {
  DuckDBInstance,
  LIST,
  listValue,
  VARCHAR,
  type DuckDBConnection,
  type DuckDBType,
  type DuckDBValue,
  type JS,
} from '@duckdb/node-api';
import { SCHEMA } from './schema';

export const EVENTS_FILE = 'events.duckdb';

/** The database, or a log that a crash left beside it. */
export const isEventsFile = (name: string): boolean => /^events\.duckdb(\.wal[.\w]*)?$/.test(name);

// Each thread needs its share of the memory limit.
const THREADS = 2;
const INTERRUPT_EVERY_MS = 100;

export type Row = Record<string, JS>;

/** Bound by name, as `$name`. An array is a `VARCHAR[]`. */
export type SqlParameters = Record<string, string | number | bigint | boolean | readonly string[]>;

/** One connection: its statements share a transaction and temporary tables. */
export class DuckSession {
  constructor(private readonly connection: DuckDBConnection) {}

  async all<R = Row>(sql: string, parameters: SqlParameters = {}): Promise<R[]> {
    const values: Record<string, DuckDBValue> = {};
    const types: Record<string, DuckDBType> = {};
    for (const [name, value] of Object.entries(parameters)) {
      values[name] = typeof value === 'object' ? listValue([...value]) : value;
      if (typeof value === 'object') types[name] = LIST(VARCHAR);
    }
    const result = await this.connection.runAndReadAll(sql, values, types);
    return result.getRowObjectsJS() as R[];
  }
}

/** The DuckDB database, which one process owns. */
export class DuckDatabase {
  private readonly sessions = new Map<DuckDBConnection, Promise<unknown>>();

  private bulkSessions = 0;

  private constructor(
    private readonly instance: DuckDBInstance,
    readonly file: string,
  ) {}

  /** SQL can read no file but those in `stagingFolder`, and can load no extension. */
  static async open(folder: string, stagingFolder: string): Promise<DuckDatabase> {
    await mkdir(folder, { recursive: true });
    const file = join(folder, EVENTS_FILE);
    const instance = await DuckDBInstance.create(file, {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      allow_community_extensions: 'false',
      // A staged file is read once.
      enable_external_file_cache: 'false',
      memory_limit: '200MB',
      threads: String(THREADS),
      // Together these halve the cost of loading, and keep a large batch out of memory.
      preserve_insertion_order: 'false',
      write_buffer_row_group_count: '1',
    });
    const connection = await instance.connect();
    await connection.run(`
      ${SCHEMA}
      SET allowed_directories = ['${(stagingFolder + sep).replaceAll("'", "''")}'];
      SET enable_external_access = false;
      SET allowed_configs = ['threads'];
      SET lock_configuration = true;`);
    connection.closeSync();
    return new DuckDatabase(instance, file);
  }

  /** One statement on a connection of its own. BIGINT values come as `bigint`. */
  all<R = Row>(sql: string, parameters?: SqlParameters, signal?: AbortSignal): Promise<R[]> {
    return this.session((session) => session.all<R>(sql, parameters), signal);
  }

  /** `signal` interrupts the running statement. An unfinished transaction is rolled back. */
  async session<T>(work: (session: DuckSession) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const connection = await this.instance.connect();
    let insisting: NodeJS.Timeout | undefined;
    // DuckDB forgets an interrupt that comes between preparing a statement and running it.
    const interrupt = (): void => {
      connection.interrupt();
      insisting = setInterval(() => connection.interrupt(), INTERRUPT_EVERY_MS);
    };
    signal?.addEventListener('abort', interrupt);
    try {
      signal?.throwIfAborted();
      const result = work(new DuckSession(connection));
      this.sessions.set(connection, result);
      return await result;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', interrupt);
      clearInterval(insisting);
      this.sessions.delete(connection);
      connection.closeSync();
    }
  }

  /** Loading is serial, and a second thread that has nothing to do spins, doubling its cost. */
  async bulkSession<T>(
    work: (session: DuckSession) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    if (this.bulkSessions++ === 0) await this.all('SET threads = 1');
    try {
      return await this.session(work, signal);
    } finally {
      if (--this.bulkSessions === 0) await this.all(`SET threads = ${THREADS}`);
    }
  }

  async close(): Promise<void> {
    for (const connection of this.sessions.keys()) connection.interrupt();
    await Promise.allSettled(this.sessions.values());
    this.instance.closeSync();
  }
}
