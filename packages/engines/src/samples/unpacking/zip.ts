import type { FileEntry } from '@zip.js/zip.js';
import { damaged } from '../../archives/entry';
import { Sealed, TooLarge, type PackedFile } from './packed-file';

const KNOWN_METHODS = new Set([0, 8, 9]);

async function unpacked(entry: FileEntry, maxBytes: number, password?: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const sink = new WritableStream<Uint8Array>({
    write(chunk) {
      size += chunk.length;
      if (size > maxBytes) throw new TooLarge();
      chunks.push(chunk);
    },
  });
  try {
    await entry.getData(sink, { password, checkCrc32: true, useWebWorkers: false });
  } catch (error) {
    throw size > maxBytes ? new TooLarge() : damaged('Its data is damaged', error);
  }
  return Buffer.concat(chunks);
}

async function read(
  entry: FileEntry,
  maxBytes: number,
  passwords: readonly string[],
): Promise<Buffer> {
  if (!KNOWN_METHODS.has(entry.compressionMethod))
    throw new Sealed('It is packed by a method other than deflate.');
  if (!entry.encrypted) return unpacked(entry, maxBytes);
  for (const password of passwords) {
    try {
      return await unpacked(entry, maxBytes, password);
    } catch (error) {
      // The old cipher lets one wrong password in 256 through, which then looks like damage.
      if (error instanceof TooLarge) throw error;
    }
  }
  throw new Sealed('It is encrypted, and no password that was tried opens it.');
}

/** Unlike the reader of archives of logs, this one opens both of the zip format's ciphers. */
export async function* zipFiles(
  { bytes }: { bytes: Buffer },
  passwords: readonly string[],
): AsyncGenerator<PackedFile> {
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js');
  const view = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  // Nothing is written by an entry's name, so no name is unsafe.
  const zip = new ZipReader(new Uint8ArrayReader(view), { filenameValidation: 'tolerant' });
  try {
    for await (const entry of zip.getEntriesGenerator()) {
      // A file can be marked as a folder, and some programs still unpack it.
      if (entry.directory && entry.uncompressedSize === 0) continue;
      yield {
        name: entry.filename,
        size: entry.uncompressedSize,
        encrypted: entry.encrypted,
        read: (maxBytes) => read(entry as FileEntry, maxBytes, passwords),
      };
    }
  } catch (error) {
    throw damaged('The zip file is damaged or cut short', error);
  }
}
