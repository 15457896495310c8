import { constants, gunzipSync, inflateRawSync } from 'node:zlib';
import { archiveKind, tarHeaders, zipHeaders } from './archive-kind';

const MAX_ENTRIES = 64;
// It unpacks to a thousand times this at the most.
const PACKED_BYTES = 2048;
const START_BYTES = 16 * 1024;
const ENCRYPTED = 1;
const STORED = 0;
const DEFLATED = 8;

export interface EntryStart {
  name: string;
  /** Null when it is encrypted. Empty when it cannot be read. */
  bytes: Buffer | null;
}

function unpacked(unpack: typeof inflateRawSync, packed: Buffer): Buffer {
  try {
    const options = { finishFlush: constants.Z_SYNC_FLUSH };
    return unpack(packed.subarray(0, PACKED_BYTES), options).subarray(0, START_BYTES);
  } catch {
    return Buffer.alloc(0);
  }
}

function zipStart(head: Buffer, at: number, dataAt: number): Buffer | null {
  if (head.readUInt16LE(at + 6) & ENCRYPTED) return null;
  const method = head.readUInt16LE(at + 8);
  if (method === DEFLATED) return unpacked(inflateRawSync, head.subarray(dataAt));
  // A zip that was written as a stream gives its sizes only afterwards.
  const size = method === STORED ? head.readUInt32LE(at + 18) || PACKED_BYTES : 0;
  return head.subarray(dataAt, dataAt + Math.min(size, START_BYTES));
}

/** The first bytes of the files that show in the start of a zip or tar, with any gzip taken off. */
export function entryStarts(head: Buffer): EntryStart[] {
  const isZip = archiveKind(head) === 'zip';
  return (isZip ? zipHeaders(head) : tarHeaders(head))
    .filter(({ name }) => !name.endsWith('/'))
    .slice(0, MAX_ENTRIES)
    .map(({ name, at, dataAt }) => {
      const tarSize = (): number => parseInt(head.toString('latin1', at + 124, at + 136), 8) || 0;
      const bytes = isZip
        ? zipStart(head, at, dataAt)
        : head.subarray(dataAt, dataAt + Math.min(tarSize(), START_BYTES));
      const isGzip = bytes?.[0] === 0x1f && bytes[1] === 0x8b;
      return { name, bytes: isGzip ? unpacked(gunzipSync, bytes) : bytes };
    });
}
