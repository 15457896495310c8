import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ApiClient } from '@parapet/api-client';
import { api } from '@parapet/core';
import { restoreBackup } from '@parapet/server';
import { onTestFinished } from 'vitest';
import { createPostgresDatabase } from './postgres';
import { scratchFolder } from './scratch';
import { TestServer, type TestServerOptions } from './server';

/** The path of a new backup, which lasts for the current test. */
export async function takeBackup(client: ApiClient): Promise<string> {
  const file = join(scratchFolder(), 'backup.tar.gz');
  await writeFile(file, client.download(api.backups.take));
  return file;
}

/** Restores over whatever the server's folder and database hold. */
export function restoreInto(
  { dataDir, databaseUrl }: Pick<TestServer, 'dataDir' | 'databaseUrl'>,
  file: string,
  env: TestServerOptions['env'] = {},
): ReturnType<typeof restoreBackup> {
  const place = { data: dataDir, env: { PARAPET_DATABASE_URL: databaseUrl, ...env } };
  return restoreBackup(createReadStream(file), place, { confirm: () => Promise.resolve() });
}

/** A new server for the current test, started on a backup. */
export async function restoredServer(
  file: string,
  options: TestServerOptions = {},
): Promise<TestServer> {
  const server = new TestServer(options);
  server.dataDir = scratchFolder();
  if (options.database === 'PostgreSQL') server.databaseUrl = await createPostgresDatabase();
  await restoreInto(server, file, options.env);
  onTestFinished(() => server.stop());
  await server.start();
  return server;
}
