import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, mkdirSync, rmSync } from 'node:fs';
import { link, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { freeingSpentChunks, type ByteSource } from '@parapet/engines';

export interface StoredBlob {
  sha256: string;
  size: number;
}

const WRITE_BUFFER_BYTES = 2 * 1024 * 1024;
export const BLOB_NAME = /^[\da-f]{64}$/;

async function flush(path: string, mode: 'r' | 'r+'): Promise<void> {
  const handle = await open(path, mode);
  await handle.sync().finally(() => handle.close());
}

export async function flushFolder(path: string): Promise<void> {
  // Windows cannot flush a folder, and has no need to.
  if (process.platform !== 'win32') await flush(path, 'r');
}

/** Files named by their SHA-256. One is either there whole, and on the disk, or not there. */
export class BlobFolder {
  private readonly incoming: string;

  constructor(private readonly folder: string) {
    this.incoming = join(folder, 'incoming');
    rmSync(this.incoming, { recursive: true, force: true });
    mkdirSync(this.incoming, { recursive: true, mode: 0o700 });
  }

  pathOf(sha256: string): string {
    return join(this.folder, sha256);
  }

  /** `onNamed` is called before the file takes its place. */
  async write(source: ByteSource, onNamed: (sha256: string) => void): Promise<StoredBlob> {
    const temporary = join(this.incoming, randomUUID());
    const hash = createHash('sha256');
    let size = 0;
    async function* measured(): AsyncGenerator<Uint8Array> {
      for await (const chunk of freeingSpentChunks(source)) {
        hash.update(chunk);
        size += chunk.length;
        yield chunk;
      }
    }
    const file = createWriteStream(temporary, { mode: 0o600, highWaterMark: WRITE_BUFFER_BYTES });
    try {
      await pipeline(measured, file);
      await flush(temporary, 'r+');
      const sha256 = hash.digest('hex');
      onNamed(sha256);
      await rename(temporary, this.pathOf(sha256));
      await flushFolder(this.folder);
      return { sha256, size };
    } catch (error) {
      if (!file.closed) await new Promise<void>((resolve) => file.once('close', resolve));
      await rm(temporary, { force: true });
      throw error;
    }
  }

  /** Gives a file of the same disk its place too, without copying it. */
  async adopt(path: string, sha256: string): Promise<void> {
    await link(path, this.pathOf(sha256)).catch(async ({ code }: NodeJS.ErrnoException) => {
      // Some file systems have no links.
      if (code !== 'EEXIST') await this.write(createReadStream(path), () => {});
    });
    await flushFolder(this.folder);
  }

  remove(sha256: string): void {
    rmSync(this.pathOf(sha256), { force: true });
  }

  async *writtenBefore(time: string): AsyncGenerator<string> {
    for (const name of await readdir(this.folder)) {
      const found = BLOB_NAME.test(name) && (await stat(this.pathOf(name)).catch(() => null));
      if (found && found.mtime.toISOString() < time) yield name;
    }
  }

  async check(): Promise<void> {
    const token = randomUUID();
    const probe = join(this.incoming, token);
    try {
      await writeFile(probe, token);
      if ((await readFile(probe, 'utf8')) !== token) throw new Error('A file read back wrongly');
    } finally {
      await rm(probe, { force: true });
    }
  }
}
