import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEMO_HAS_NO_BACKUPS } from '@parapet/core';
import type { Config } from '../config/config';
import { ENTRIES, readMarker, refuseHalfRestored, tryLock } from '../config/data-folder';
import { InstallKey } from '../config/install-key';
import { openSchema } from '../database/connections';
import type { ServerModule } from '../server-module';
import { HostRequest } from './host-requests';
import { BackupError } from './manifest';
import { withSnapshot } from './snapshot';
import type { Bytes } from './tar-entries';
import { CHUNK_BYTES } from './write-archive';

const ASK_EVERY_MS = 200;

type Use<T> = (archive: Bytes) => Promise<T>;

async function backUpStopped<T>(
  config: Config,
  parts: ServerModule[],
  version: string,
  signal: AbortSignal,
  consume: Use<T>,
): Promise<T> {
  const { dataDir, databaseUrl } = config;
  refuseHalfRestored(config);
  const noRecords = new BackupError(
    databaseUrl
      ? 'The database at PARAPET_DATABASE_URL holds no records of Parapet.'
      : `There is no ${ENTRIES.records} in ${dataDir}. If the server uses PostgreSQL, set PARAPET_DATABASE_URL as it does.`,
  );
  if (!databaseUrl && !existsSync(join(dataDir, ENTRIES.records))) throw noRecords;
  const { records, known, applied } = await openSchema(config, parts);
  try {
    if (applied.length === 0) throw noRecords;
    const key = InstallKey.find(config);
    const stores = { config, version, records, migrations: known, events: null, key };
    return await withSnapshot(stores, { now: new Date(), signal }, consume);
  } finally {
    await records.destroy();
  }
}

/** Backs up a data folder: by itself if no server has it, and otherwise by asking that server. */
export async function backUpFolder<T>(
  config: Config,
  parts: ServerModule[],
  signal: AbortSignal,
  consume: Use<T>,
): Promise<T> {
  const marker = readMarker(config);
  if (!marker) throw new BackupError(`${config.dataDir} is not a Parapet data folder.`);
  if (marker.demo) throw new BackupError(`${DEMO_HAS_NO_BACKUPS}.`);
  const request = new HostRequest(config.dataDir);
  try {
    for (;;) {
      const release = tryLock(config.dataDir);
      if (release)
        return await backUpStopped(config, parts, marker.version, signal, consume).finally(release);
      const archive = await request.ask();
      if (archive)
        return await consume(createReadStream(archive, { signal, highWaterMark: CHUNK_BYTES }));
      await sleep(ASK_EVERY_MS, null, { signal });
    }
  } finally {
    await request.withdraw();
  }
}
