import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '@parapet/core';
import { DatabaseSync } from '@photostructure/sqlite';
import { z } from 'zod';
import type { Config } from './config';
import { StartupError } from './startup-error';
import { isNewerVersion, VERSION } from './version';

/** Rises when the folder's layout changes in a way that an older server would misread. */
const FOLDER_FORMAT = 1;
const SQLITE_BUSY = 5;

/** What a data folder holds. A new store also needs its place in `platform/backup`. */
export const ENTRIES = {
  marker: 'parapet.json',
  lock: 'lock',
  key: 'secret.key',
  records: 'parapet.sqlite',
  events: 'events',
  evidence: 'evidence',
  uploads: 'uploads',
  staging: 'staging',
  requests: 'backup-requests',
  incoming: 'restore-incoming',
  replaced: 'restore-replaced',
} as const;

const markerSchema = z.object({ format: z.number(), version: z.string(), demo: z.boolean() });
type Marker = z.infer<typeof markerSchema>;

export function readMarker({ dataDir }: Config): Marker | null {
  const file = join(dataDir, ENTRIES.marker);
  if (!existsSync(file)) return null;
  try {
    return markerSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    throw new StartupError(`${file} is damaged or was not written by Parapet.`);
  }
}

export function writeMarker(folder: string, marker: Omit<Marker, 'format'>): void {
  const file = join(folder, ENTRIES.marker);
  const text = `${JSON.stringify({ format: FOLDER_FORMAT, ...marker })}\n`;
  writeFileSync(`${file}.new`, text, { flush: true });
  renameSync(`${file}.new`, file);
}

export function refuseHalfRestored({ dataDir }: Config): void {
  const replaced = join(dataDir, ENTRIES.replaced);
  if (!existsSync(replaced)) return;
  throw new StartupError(
    `A restore into ${dataDir} was cut off. Run it again. What it had set aside is in ${replaced}.`,
  );
}

function refuseUnfit({ dataDir, demo }: Config, marker: Marker): void {
  if (isNewerVersion(marker.version) || marker.format > FOLDER_FORMAT) {
    throw new StartupError(
      `The data folder ${dataDir} was written by a newer version of Parapet (${marker.version}; this is ${VERSION}). Upgrade, or choose another folder with --data.`,
    );
  }
  if (marker.demo !== demo) {
    throw new StartupError(
      demo
        ? `The data folder ${dataDir} holds real data, and demo mode lets anyone in. Choose another folder with --data.`
        : `The data folder ${dataDir} holds the demo's sample data. Add --demo, or choose another folder with --data.`,
    );
  }
}

/** Null when it is taken. SQLite's lock is the system's, so it goes with the process, however that ends. */
export function tryLock(dataDir: string): (() => void) | null {
  const holder = new DatabaseSync(join(dataDir, ENTRIES.lock), { timeout: 0 });
  try {
    holder.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => holder.close();
  } catch (error) {
    holder.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    return null;
  }
}

/** From here on, an older version no longer opens the folder. */
export function markAsThisVersion(config: Config): void {
  if (readMarker(config)?.version === VERSION) return;
  writeMarker(config.dataDir, { version: VERSION, demo: config.demo });
}

/** Makes the data folder this server's alone, until the returned function is called. */
export function claimDataFolder(config: Config): () => void {
  const { dataDir } = config;
  try {
    const marker = readMarker(config);
    if (marker) refuseUnfit(config, marker);
    refuseHalfRestored(config);
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const release = tryLock(dataDir);
    if (!release) {
      throw new StartupError(
        `The data folder ${dataDir} is in use by another Parapet server. Stop that one, or choose another folder with --data.`,
      );
    }
    if (!marker) markAsThisVersion(config);
    return release;
  } catch (error) {
    if (error instanceof StartupError) throw error;
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') {
      throw new StartupError(`${dataDir} is a file. --data must name a folder.`);
    }
    throw new StartupError(`Cannot use the data folder ${dataDir}: ${messageOf(error)}`);
  }
}
