// What `parapet backup` and `parapet restore` do on a host, with no server of their own.
import 'reflect-metadata';
import { PARTS } from './parts';
import { backUpFolder } from './platform/backup/on-host';
import { readArchive } from './platform/backup/read-archive';
import { restore, type RestoreSteps } from './platform/backup/restore';
import type { Bytes } from './platform/backup/tar-entries';
import { reportOf, verify, type BackupReport } from './platform/backup/verify';
import type { Write } from './platform/backup/whole-file';
import { Config, type ServeOptions } from './platform/config/config';
import { migrationsOf } from './platform/database/connections';

type Place = Pick<ServeOptions, 'data' | 'env'>;

/** Passes an archive on to `write`, and fails unless all of it came and matches its checksums. */
export async function copyBackup(archive: Bytes, write: Write): Promise<BackupReport> {
  async function* written(): Bytes {
    for await (const chunk of archive) {
      await write(chunk);
      yield chunk;
    }
  }
  return reportOf(await readArchive(written()));
}

export function backUpDataFolder(
  place: Place,
  write: Write,
  signal: AbortSignal,
): Promise<BackupReport> {
  return backUpFolder(new Config(place), PARTS, signal, (archive) => copyBackup(archive, write));
}

export function verifyBackup(archive: Bytes): Promise<BackupReport> {
  return verify(archive, migrationsOf(PARTS));
}

export function restoreBackup(
  archive: Bytes,
  place: Place,
  steps: RestoreSteps,
): Promise<BackupReport> {
  return restore(archive, new Config(place), migrationsOf(PARTS), steps);
}
