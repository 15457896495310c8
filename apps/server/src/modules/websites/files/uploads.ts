import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { formatBytes, MINUTE } from '@parapet/core';
import {
  DamagedFile,
  isSqlite,
  MAX_SITE_TEXT_BYTES,
  peek,
  unpackWhole,
  type ByteSource,
  type SiteFile,
} from '@parapet/engines';
import { Config } from '../../../platform/config/config';
import { Refusal } from '../../../platform/http/refusal';
import { Workers } from '../../../platform/workers/workers';
import { readSites, type SpooledFile } from './read-sites.task';

const MAX_DATABASE_BYTES = 20_000_000_000;
const HEADER_BYTES = 100;
/** The byte of a database's header that is 2 when it keeps a write-ahead log. */
const JOURNAL_MODE_AT = 18;

export interface Upload {
  bytes: AsyncIterable<Uint8Array>;
  /** The length of the request, or 0 if it states none. */
  size: number;
  walBytes?: number;
}

async function* atMost(
  limit: number,
  source: ByteSource,
  stated: number,
): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (Math.max(size, stated) > limit)
      throw Refusal.tooLarge(`Such a file may be at most ${formatBytes(limit)}`);
    yield chunk;
  }
}

/** Writes the first `length` bytes to a file, and gives the rest. */
async function* after(
  length: number,
  path: string,
  source: ByteSource,
): AsyncGenerator<Uint8Array> {
  let left = length;
  for await (const chunk of source) {
    const own = chunk.subarray(0, left);
    if (own.length > 0) await writeFile(path, own, { flag: 'a', mode: 0o600 });
    left -= own.length;
    if (own.length < chunk.length) yield chunk.subarray(own.length);
  }
}

async function spool(path: string, { bytes, size, walBytes }: Upload): Promise<SpooledFile> {
  const main = after(walBytes ?? 0, `${path}-wal`, atMost(MAX_DATABASE_BYTES, bytes, size));
  const { head, whole } = await peek(unpackWhole(main), HEADER_BYTES);
  const isDatabase = isSqlite(head);
  const limit = isDatabase ? MAX_DATABASE_BYTES : MAX_SITE_TEXT_BYTES;
  await writeFile(path, atMost(limit, whole, size), { mode: 0o600 });
  return { path, isDatabase, lacksWal: head[JOURNAL_MODE_AT] === 2 && walBytes === undefined };
}

/** These files hold passwords, so they are never evidence, and are on disk only while being read. */
@Injectable()
export class SiteUploads {
  private readonly folder: string;

  constructor(
    config: Config,
    private readonly workers: Workers,
  ) {
    this.folder = join(config.dataDir, 'site-uploads');
    rmSync(this.folder, { recursive: true, force: true });
  }

  async read(upload: Upload, ownOnly: boolean): Promise<SiteFile> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const own = await mkdtemp(join(this.folder, 'upload-'));
    try {
      const spooled = await spool(join(own, 'file'), upload);
      return await this.workers.run(readSites, { ...spooled, ownOnly }, { timeLimit: MINUTE });
    } catch (error) {
      throw error instanceof DamagedFile ? new Refusal(400, 'damaged_file', error.message) : error;
    } finally {
      await rm(own, { recursive: true, force: true });
    }
  }
}
