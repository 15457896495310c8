import { mkdirSync } from 'node:fs';
import { lstat, readdir, rm, statfs } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Evidence } from '../../platform/blobs/evidence';
import { Config } from '../../platform/config/config';
import { ENTRIES } from '../../platform/config/data-folder';
import { Refusal } from '../../platform/http/refusal';
import { MemorySettings } from './memory-settings';
import type { DumpRow } from './memory.entity';

export interface FolderFile {
  name: string;
  sizeBytes: number;
  modifiedAt: string;
}

const MAX_LISTED = 1000;

/** Where a dump's bytes are: still arriving, in the evidence store, or in the operator's folder. */
@Injectable()
export class DumpFiles {
  readonly uploads: string;

  constructor(
    private readonly evidence: Evidence,
    private readonly settings: MemorySettings,
    config: Config,
  ) {
    this.uploads = join(config.dataDir, ENTRIES.uploads);
    mkdirSync(this.uploads, { recursive: true, mode: 0o700 });
  }

  uploadPath(id: string): string {
    return join(this.uploads, id);
  }

  removeUpload(id: string): Promise<void> {
    return rm(this.uploadPath(id), { force: true });
  }

  async freeBytes(): Promise<number> {
    const { bavail, bsize } = await statfs(this.uploads);
    return bavail * bsize;
  }

  /** Refuses, with the cause, unless the whole dump is there. */
  async pathOf(dump: DumpRow): Promise<string> {
    const { fileName, sizeBytes, received, nameInFolder, evidenceId, sha256 } = dump;
    if (sizeBytes === null) {
      throw Refusal.conflict(`Only Volatility's output was brought for ${fileName}, not the dump`);
    }
    if (received < sizeBytes) throw Refusal.conflict(`${fileName} has not arrived whole`);
    const stored = evidenceId && sha256 ? this.evidence.pathOf(sha256) : this.uploadPath(dump.id);
    const path = nameInFolder === null ? stored : join(this.folder(), nameInFolder);
    const found = await lstat(path).catch(() => null);
    if (!found?.isFile()) throw Refusal.conflict(`${fileName} is no longer on the server`);
    if (found.size !== sizeBytes) {
      throw Refusal.conflict(`${fileName} has changed in size since it was taken`);
    }
    return path;
  }

  /** The newest first. */
  async inFolder(): Promise<FolderFile[]> {
    const names = await readdir(this.folder()).catch(({ code }: NodeJS.ErrnoException) => {
      throw Refusal.conflict(`The folder in PARAPET_DUMP_FOLDER cannot be read (${code})`);
    });
    const files = await Promise.all(names.map((name) => this.findInFolder(name)));
    return files
      .filter((file) => file !== null)
      .sort((a, b) => b.modifiedAt.localeCompare(a.modifiedAt))
      .slice(0, MAX_LISTED);
  }

  /** Only a plain file in the folder itself: a path or a link could lead out of it. */
  async findInFolder(name: string): Promise<FolderFile | null> {
    const path = join(this.folder(), name);
    if (name !== basename(name) || name.startsWith('.')) return null;
    const found = await lstat(path).catch(() => null);
    if (!found?.isFile()) return null;
    return { name, sizeBytes: found.size, modifiedAt: found.mtime.toISOString() };
  }

  private folder(): string {
    if (this.settings.folder) return this.settings.folder;
    throw Refusal.conflict('The server has no folder for dumps. Set PARAPET_DUMP_FOLDER.');
  }
}
