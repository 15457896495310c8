import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '@parapet/core';
import { DatabaseSync } from '@photostructure/sqlite';
import { z } from 'zod';
import type { Config } from './config';
import { StartupError } from './startup-error';
import { VERSION } from './version';

/** Rises when the folder's layout changes in a way that an older server would misread. */
const FOLDER_FORMAT = 1;
const SQLITE_BUSY = 5;

const markerSchema = z.object({ format: z.number(), version: z.string(), demo: z.boolean() });
type Marker = z.infer<typeof markerSchema>;

function readMarker(file: string): Marker | null {
  if (!existsSync(file)) return null;
  try {
    return markerSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    throw new StartupError(`${file} is damaged or was not written by Parapet.`);
  }
}

function refuseUnfit({ dataDir, demo }: Config, marker: Marker): void {
  const isNewer = marker.version.localeCompare(VERSION, 'en', { numeric: true }) > 0;
  if (isNewer || marker.format > FOLDER_FORMAT) {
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

// SQLite's file lock is the operating system's, so it goes with the process, however that ends.
function lock(dataDir: string): () => void {
  const holder = new DatabaseSync(join(dataDir, 'lock'), { timeout: 0 });
  try {
    holder.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => holder.close();
  } catch (error) {
    holder.close();
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    throw new StartupError(
      `The data folder ${dataDir} is in use by another Parapet server. Stop that one, or choose another folder with --data.`,
    );
  }
}

/** Makes the data folder this server's alone, until the returned function is called. */
export function claimDataFolder(config: Config): () => void {
  const { dataDir, demo } = config;
  const file = join(dataDir, 'parapet.json');
  try {
    const marker = readMarker(file);
    if (marker) refuseUnfit(config, marker);
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const release = lock(dataDir);
    if (marker?.version !== VERSION) {
      const current: Marker = { format: FOLDER_FORMAT, version: VERSION, demo };
      writeFileSync(`${file}.new`, `${JSON.stringify(current)}\n`, { flush: true });
      renameSync(`${file}.new`, file);
    }
    return release;
  } catch (error) {
    if (error instanceof StartupError) throw error;
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') {
      throw new StartupError(`${dataDir} is a file. --data must name a folder.`);
    }
    throw new StartupError(`Cannot use the data folder ${dataDir}: ${messageOf(error)}`);
  }
}
