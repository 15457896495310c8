import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { describe } from 'vitest';
import { describeLacking } from './requirement';

export type DatabaseKind = 'SQLite' | 'PostgreSQL';

/** The address of a new, empty database in the suites' PostgreSQL. */
export async function createPostgresDatabase(): Promise<string> {
  const url = new URL(process.env.PARAPET_TEST_POSTGRES ?? '');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(url.href);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  url.pathname = name;
  return url.href;
}

export function describeWithPostgres(name: string, suite: () => void): void {
  if (process.env.PARAPET_TEST_POSTGRES) describe(name, suite);
  else {
    const fatal = process.env.CI === 'true';
    describeLacking(name, 'PostgreSQL: apt-get install postgresql', { fatal });
  }
}

/** Runs a store suite on both databases; pass `database` on to `useServer`. */
export function describeOnEachDatabase(
  name: string,
  suite: (database: DatabaseKind) => void,
): void {
  describe(`${name}, on SQLite`, () => suite('SQLite'));
  describeWithPostgres(`${name}, on PostgreSQL`, () => suite('PostgreSQL'));
}
