// A running server owns its stores, so `parapet backup --data` asks it through the data folder.
// Being able to write there is the proof. A request is an empty file; its answer appears beside it.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HOUR, messageOf } from '@parapet/core';
import { ENTRIES } from '../config/data-folder';
import { BackupError } from './manifest';
import type { Bytes } from './tar-entries';
import { saveWholeFile, writeWholeFile } from './whole-file';

const ABANDONED_AFTER = 6 * HOUR;

export const requestFolder = (dataDir: string): string => join(dataDir, ENTRIES.requests);

export class HostRequest {
  private readonly path: string;
  private readonly archive: string;
  private readonly failure: string;

  constructor(dataDir: string, id: string = randomUUID()) {
    this.path = join(requestFolder(dataDir), id);
    this.archive = `${this.path}.tar.gz`;
    this.failure = `${this.path}.failed`;
  }

  /** Those that await an answer. It also clears away what a killed command left. */
  static async waiting(dataDir: string): Promise<HostRequest[]> {
    const requests: HostRequest[] = [];
    for (const name of await readdir(requestFolder(dataDir))) {
      if (name.includes('.')) continue;
      const request = new HostRequest(dataDir, name);
      const asked = await stat(request.path).catch(() => null);
      if (!asked) continue;
      if (![request.archive, request.failure].some(existsSync)) requests.push(request);
      else if (Date.now() - asked.mtimeMs > ABANDONED_AFTER) await request.withdraw();
    }
    return requests;
  }

  /** Makes the request, or repeats it. Gives the archive's path once the server has answered. */
  async ask(): Promise<string | null> {
    if (existsSync(this.archive)) return this.archive;
    if (existsSync(this.failure)) {
      throw new BackupError(
        `The server could not back up: ${await readFile(this.failure, 'utf8')}`,
      );
    }
    await writeFile(this.path, '').catch((error: NodeJS.ErrnoException) => {
      // A server that is starting has yet to make the folder.
      if (error.code !== 'ENOENT') throw error;
    });
    return null;
  }

  async answer(make: (consume: (archive: Bytes) => Promise<void>) => Promise<void>): Promise<void> {
    await saveWholeFile(this.archive, make).catch((error: unknown) =>
      writeWholeFile(this.failure, (write) => write(Buffer.from(messageOf(error)))),
    );
    if (!existsSync(this.path)) await this.withdraw();
  }

  async withdraw(): Promise<void> {
    for (const path of [this.path, this.archive, this.failure]) await rm(path, { force: true });
  }
}
