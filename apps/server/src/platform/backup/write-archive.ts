import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { pack, type Pack } from 'tar-stream';
import { CHECKSUMS_FILE, MANIFEST_FILE, type Manifest } from './manifest';

export const CHUNK_BYTES = 256 * 1024;

export type ArchiveFile = { name: string } & ({ path: string } | { text: string });

/** Returns the file's line for the checksums. */
async function add(tar: Pack, file: ArchiveFile, mtime: Date): Promise<string> {
  const size = 'path' in file ? (await stat(file.path)).size : Buffer.byteLength(file.text);
  const entry = tar.entry({ name: file.name, size, mode: 0o600, mtime });
  const hash = createHash('sha256');
  await pipeline(async function* () {
    const chunks: AsyncIterable<Buffer> | Buffer[] =
      'path' in file
        ? createReadStream(file.path, { highWaterMark: CHUNK_BYTES })
        : [Buffer.from(file.text)];
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }, entry);
  return `${hash.digest('hex')}  ${file.name}\n`;
}

async function fill(tar: Pack, manifest: Manifest, files: ArchiveFile[]): Promise<void> {
  const mtime = new Date(manifest.createdAt);
  const first = { name: MANIFEST_FILE, text: `${JSON.stringify(manifest, null, 2)}\n` };
  let checksums = '';
  for (const file of [first, ...files]) checksums += await add(tar, file, mtime);
  await add(tar, { name: CHECKSUMS_FILE, text: checksums }, mtime);
  tar.finalize();
}

/** A gzipped tar file: the manifest, the files, and their checksums as `sha256sum -c` reads them. */
export function writeArchive(manifest: Manifest, files: ArchiveFile[]): Readable {
  const tar = pack();
  // Events are compressed already, and higher levels cost several times the time.
  const gzip = createGzip({ level: 1, chunkSize: CHUNK_BYTES });
  const fail = (error: Error): void => void gzip.destroy(error);
  pipeline(Readable.from(tar, { objectMode: false }), gzip).catch(fail);
  fill(tar, manifest, files).catch(fail);
  return gzip;
}
