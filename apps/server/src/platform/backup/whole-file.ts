import { randomBytes } from 'node:crypto';
import { open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { flushFolder } from '../blobs/blob-folder';

export const PARTIAL = '.partial';

export type Write = (chunk: Uint8Array) => Promise<unknown>;

/** A file that only its owner may read. It takes its name once it is whole and on the disk. */
export async function writeWholeFile<T>(
  path: string,
  fill: (write: Write) => Promise<T>,
): Promise<T> {
  const partial = `${path}.${randomBytes(4).toString('hex')}${PARTIAL}`;
  const handle = await open(partial, 'wx', 0o600);
  try {
    const result = await fill((chunk) => handle.appendFile(chunk));
    await handle.sync();
    await handle.close();
    await rename(partial, path);
    await flushFolder(dirname(path));
    return result;
  } catch (error) {
    await handle.close();
    await rm(partial, { force: true });
    throw error;
  }
}

/** `make` hands over the bytes, and is called only once the file has proved writable. */
export function saveWholeFile(
  path: string,
  make: (consume: (bytes: AsyncIterable<Uint8Array>) => Promise<void>) => Promise<void>,
): Promise<void> {
  return writeWholeFile(path, (write) =>
    make(async (bytes) => {
      for await (const chunk of bytes) await write(chunk);
    }),
  );
}
