import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { api } from '@parapet/core';
import { describeOnEachDatabase, ownServer, scratchFolder, useServer } from '@parapet/testkit';
import { describe, expect, it } from 'vitest';
import { StartupError, startServer } from './index';
import { Database } from './platform/database/database';

async function refusal(options) {
  const error = await startServer({ port: 0, env: {}, ...options }).then(
    (started) => started.stop(),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(StartupError);
  return error.message;
}

describe('starting', () => {
  const server = useServer();

  it('names a taken port, and creates no data folder', async () => {
    const [port, data] = [new URL(server.url).port, join(scratchFolder(), 'new')];
    expect(await refusal({ port, data })).toBe(
      `Port ${port} is already in use. Choose another with --port.`,
    );
    expect(existsSync(data)).toBe(false);
  });

  it('refuses a data folder that another server holds, and leaves that one working', async () => {
    expect(await refusal({ data: server.dataDir })).toMatch(/in use by another Parapet server/);
    expect((await server.client.call(api.system.selfTest)).ok).toBe(true);
  });

  it('refuses a data folder written by a newer version, untouched', async () => {
    const data = scratchFolder();
    const marker = JSON.stringify({ format: 1, version: '10.0.0', demo: false });
    writeFileSync(join(data, 'parapet.json'), marker);
    expect(await refusal({ data })).toMatch(/newer version of Parapet \(10\.0\.0/);
    expect(readFileSync(join(data, 'parapet.json'), 'utf8')).toBe(marker);
    expect(existsSync(join(data, 'parapet.sqlite'))).toBe(false);
  });

  it('never opens real data in demo mode', async () => {
    expect(await refusal({ data: server.dataDir, demo: true })).toMatch(/holds real data/);
  });

  it.each([
    [{ port: 'eighty' }, '--port must be a whole number from 0 to 65535'],
    [
      { env: { PARAPET_ADMIN_TOKEN: 'short' } },
      'PARAPET_ADMIN_TOKEN must be at least 32 characters',
    ],
    [
      { env: { PARAPET_PUBLIC_URL: 'soc.example' } },
      'PARAPET_PUBLIC_URL must be an http or https address',
    ],
    [
      { env: { PARAPET_DATABASE_URL: 'mysql://localhost' } },
      'PARAPET_DATABASE_URL must start with postgres://',
    ],
  ])('names the bad setting in %j', async (options, message) => {
    expect(await refusal({ data: scratchFolder(), ...options })).toBe(message);
  });
});

describeOnEachDatabase('migrations', (database) => {
  it('give every entity exactly its columns, and run once', async () => {
    const server = await ownServer({ database });
    await server.restart();
    const { writer } = server.get(Database).connections;
    const runner = writer.createQueryRunner();
    const shape = ({ name, databaseName, isNullable }) =>
      `${databaseName ?? name}${isNullable ? '?' : ''}`;
    for (const { tableName, columns } of writer.entityMetadatas) {
      const stored = await runner.getTable(tableName);
      expect(stored?.columns.map(shape).sort(), `in ${tableName}`).toEqual(
        columns.map(shape).sort(),
      );
    }
    await runner.release();
    expect(await writer.query('SELECT name FROM migrations')).toHaveLength(
      writer.migrations.length,
    );
  });

  it('stop a server that does not know one of them', async () => {
    const server = await ownServer({ database });
    const { writer } = server.get(Database).connections;
    await writer.query(`INSERT INTO migrations ("timestamp", name) VALUES (1, 'from-the-future')`);
    await expect(server.restart()).rejects.toThrow(/newer version.*from-the-future/);
  });
});
