import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type Backup, type BackupKind } from '@parapet/core';
import type { Config } from '../config/config';
import type { Bytes } from './tar-entries';
import { PARTIAL, saveWholeFile } from './whole-file';

const EXTENSION = '.tar.gz';
const NAME =
  /^parapet-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z-(scheduled|manual|upgrade)(-\d+)?\.tar\.gz/;

/** The server's own backups. Their names say all that is known of them; other files are left alone. */
export class BackupFolder {
  readonly path: string;

  constructor({ env, dataDir }: Config) {
    this.path = resolve(env.PARAPET_BACKUP_DIR ?? join(dataDir, 'backups'));
  }

  pathOf(id: string): string {
    return join(this.path, id + EXTENSION);
  }

  /** `make` is called once the file has proved writable. Returns the backup's id. */
  async add(
    label: BackupKind | `upgrade-${number}`,
    now: Date,
    make: (consume: (archive: Bytes) => Promise<void>) => Promise<void>,
  ): Promise<string> {
    const id = `parapet-${now.toISOString().slice(0, 19).replaceAll(':', '')}Z-${label}`;
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    await this.removePartials();
    await saveWholeFile(this.pathOf(id), make);
    return id;
  }

  /** Newest first. */
  async list(): Promise<Backup[]> {
    const backups: Backup[] = [];
    for (const name of await this.names()) {
      const [whole, hour, minute, second, kind] = NAME.exec(name) ?? [];
      const createdAt = `${hour}:${minute}:${second}.000Z`;
      const found = whole === name && (await stat(join(this.path, name)).catch(() => null));
      if (!found || !found.isFile() || Number.isNaN(Date.parse(createdAt))) continue;
      const id = name.slice(0, -EXTENSION.length);
      backups.push({ id, file: name, kind: kind as BackupKind, createdAt, size: found.size });
    }
    return backups.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt));
  }

  /** Keeps `count` of those that match. `newest` is named, because a clock can have been ahead. */
  async prune(newest: string, count: number, matches: (backup: Backup) => boolean): Promise<void> {
    const others = (await this.list()).filter((backup) => backup.id !== newest && matches(backup));
    for (const { id } of others.slice(count - 1)) await rm(this.pathOf(id), { force: true });
  }

  // One backup is written here at a time, so these are what a crash left.
  private async removePartials(): Promise<void> {
    for (const name of await this.names()) {
      if (NAME.test(name) && name.endsWith(PARTIAL))
        await rm(join(this.path, name), { force: true });
    }
  }

  private names(): Promise<string[]> {
    return readdir(this.path).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return [];
      throw error;
    });
  }
}
