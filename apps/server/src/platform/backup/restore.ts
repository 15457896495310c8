import { existsSync, statSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { getMetadataArgsStorage } from 'typeorm';
import { flushFolder } from '../blobs/blob-folder';
import type { Config } from '../config/config';
import { ENTRIES, tryLock, writeMarker } from '../config/data-folder';
import { InstallKey } from '../config/install-key';
import type { Migration } from '../database/migration';
import { BackupError } from './manifest';
import { PostgresTarget } from './postgres-target';
import type { Inventory } from './records-file';
import { giveToOwnerOf, replaceFiles } from './replace-files';
import type { Bytes } from './tar-entries';
import { unpackVerified, type BackupReport } from './verify';

export interface RestoreSteps {
  /** Asked once the backup has passed, if there is data to replace. Throws to refuse. */
  confirm(question: string): Promise<void>;
  signal?: AbortSignal;
}

const { marker, records, key, events, evidence, staging } = ENTRIES;
const STORES = [marker, records, `${records}-wal`, `${records}-shm`, events, evidence, staging];

function refuseOtherKey({ secretKey }: Config, { keyIds }: Inventory): void {
  if (!secretKey || new InstallKey(secretKey).opens(keyIds)) return;
  throw new BackupError(
    'PARAPET_SECRET_KEY is not the key that this backup was written with, so the server would not start. Unset it, or set it to that key.',
  );
}

// In a folder that is not Parapet's, a folder called "evidence" is somebody's own.
function holdsData(dataDir: string): boolean {
  const found = [...STORES, key].find((name) => existsSync(join(dataDir, name)));
  const isOurs = [marker, records, ENTRIES.replaced].some((name) =>
    existsSync(join(dataDir, name)),
  );
  if (!found || isOurs) return isOurs;
  if (found === key) return true;
  throw new BackupError(
    `${dataDir} is not a Parapet data folder, yet holds "${found}". Choose another.`,
  );
}

async function restoreLocked(
  source: Bytes,
  config: Config,
  known: Migration[],
  postgres: PostgresTarget | null,
  steps: RestoreSteps,
): Promise<BackupReport> {
  const { dataDir } = config;
  const incoming = join(dataDir, ENTRIES.incoming);
  const replaced = [
    ...(holdsData(dataDir) ? [`the data in ${dataDir}`] : []),
    ...((await postgres?.holdsData()) ? ['the database at PARAPET_DATABASE_URL'] : []),
  ];
  await rm(incoming, { recursive: true, force: true });
  await mkdir(incoming, { mode: 0o700 });
  const { report, inventory } = await unpackVerified(source, incoming, known);
  refuseOtherKey(config, inventory);
  if (replaced.length > 0) {
    await steps.confirm(
      `Replace ${replaced.join(' and ')} with the backup of ${report.createdAt}?`,
    );
  }

  if (postgres) {
    const ours = getMetadataArgsStorage().tables.flatMap(({ name }) => name ?? []);
    const schema = { ours, known, applied: inventory.migrations };
    await postgres.load(join(incoming, records), schema, steps.signal);
    await rm(join(incoming, records));
  } else if (report.database === 'PostgreSQL') {
    report.warnings.push(
      'The records came from PostgreSQL and are now in SQLite, because PARAPET_DATABASE_URL is not set. Start the server without it, or restore again with it.',
    );
  }
  writeMarker(incoming, { version: report.version, demo: false });
  for (const name of await readdir(incoming, { withFileTypes: true })) {
    if (name.isDirectory()) await flushFolder(join(incoming, name.name));
  }
  await giveToOwnerOf(dataDir, incoming);
  steps.signal?.throwIfAborted();
  const names = report.keyIncluded ? [...STORES, key] : STORES;
  await replaceFiles({ dataDir, incoming, names }, async () => postgres?.commit());
  return report;
}

/** Nothing is replaced until the whole backup has passed, and a failure leaves things as they were. */
export async function restore(
  source: Bytes,
  config: Config,
  known: Migration[],
  steps: RestoreSteps,
): Promise<BackupReport> {
  const { dataDir, databaseUrl } = config;
  if (statSync(dataDir, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new BackupError(`${dataDir} is a file. --data must name a folder.`);
  }
  const created = await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const release = tryLock(dataDir);
  if (!release) {
    throw new BackupError(`The data folder ${dataDir} is in use. Stop its server first.`);
  }
  let postgres: PostgresTarget | null = null;
  try {
    await giveToOwnerOf(dataDir, join(dataDir, ENTRIES.lock));
    if (databaseUrl) postgres = await PostgresTarget.open(databaseUrl);
    return await restoreLocked(source, config, known, postgres, steps);
  } finally {
    await postgres?.close();
    await rm(join(dataDir, ENTRIES.incoming), { recursive: true, force: true });
    const isUnused = created && (await readdir(dataDir)).length === 1;
    release();
    if (isUnused) await rm(dataDir, { recursive: true });
  }
}
