import { constants, inflateRawSync } from 'node:zlib';
import { formatBytes } from '@parapet/core';
import { decodeText } from '../../text/encoding';
import { DamagedFile } from '../../text/read-report';
import type { Notes } from '../analyser';

const MAX_UNPACKED_BYTES = 128_000_000;

export class PastLimit extends Error {}

/** What one document may unpack in all, so that many small bombs count as one large one. */
export class Allowance {
  private left = MAX_UNPACKED_BYTES;

  take(bytes: number): void {
    if (bytes > this.left)
      throw new PastLimit(`It unpacks to more than ${formatBytes(MAX_UNPACKED_BYTES)}.`);
    this.left -= bytes;
  }

  /** As forgiving as the programs that open documents: no checksum, and no end, is needed. */
  inflate(zlibStream: Buffer): Buffer {
    try {
      const bytes = inflateRawSync(zlibStream.subarray(2), {
        finishFlush: constants.Z_SYNC_FLUSH,
        maxOutputLength: this.left + 1,
      });
      this.take(bytes.length);
      return bytes;
    } catch (error) {
      if (!(error instanceof RangeError || error instanceof PastLimit))
        throw new DamagedFile('Its compressed data is damaged.');
      this.left = 0;
      throw new PastLimit(`It unpacks to more than ${formatBytes(MAX_UNPACKED_BYTES)}.`);
    }
  }
}

/** Reads one part of a document. If that is damaged or too large, the others are still read. */
export function readPart<T>(notes: Notes, part: string, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof PastLimit) notes.stoppedShort('partial', `${part}: ${error.message}`);
    else if (error instanceof DamagedFile)
      notes.stoppedShort('failed', `${part}: ${error.message}`);
    else throw error;
    return undefined;
  }
}

/** Little-endian fields in turn. Running out of bytes is damage, not a fault of ours. */
export class Cursor {
  constructor(
    private readonly source: Buffer,
    private readonly what: string,
    public at = 0,
  ) {}

  get left(): number {
    return this.source.length - this.at;
  }

  bytes(length: number): Buffer {
    if (length < 0 || length > this.left) throw new DamagedFile(`The ${this.what} is cut short.`);
    return this.source.subarray(this.at, (this.at += length));
  }

  u8 = (): number => this.bytes(1).readUInt8();
  u16 = (): number => this.bytes(2).readUInt16LE();
  u32 = (): number => this.bytes(4).readUInt32LE();

  zeroEnded(): string {
    return untilZero(this.bytes(this.source.indexOf(0, this.at) - this.at + 1 || -1));
  }
}

export function untilZero(bytes: Buffer, encoding: 'latin1' | 'utf16le' = 'latin1'): string {
  return bytes.toString(encoding).split('\0', 1)[0] ?? '';
}

const CODE_PAGES: Record<number, string> = {
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  20866: 'koi8-r',
  50220: 'iso-2022-jp',
};

export function inCodePage(bytes: Buffer, page: number): string {
  const isWindows = page === 874 || (page >= 1250 && page <= 1258 && page !== 1252);
  const label = isWindows ? `windows-${page}` : CODE_PAGES[page];
  return label ? new TextDecoder(label).decode(bytes) : decodeText(bytes);
}

/** Windows counts tenths of microseconds from 1601, and writes zero for "not set". */
export function fileTime(bytes: Buffer): string | undefined {
  const ticks = bytes.readBigUInt64LE();
  if (ticks === 0n) return undefined;
  return new Date(Number(ticks / 10_000n) - 11_644_473_600_000).toISOString();
}
