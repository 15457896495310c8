import { LIME_MAGIC } from '../formats/lime';
import { structure } from './fields';

const PAGE_BYTES = 4096;

export const LINUX_BANNER =
  'Linux version 6.1.0-18-amd64 (builder@example.test) (gcc 12.2.0) #1 SMP\n';
export const WINDOWS_BUILD = '19041.1.amd64fre.vb_release.191206-1406';

export const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le');

/** Zeros, with each content at its offset. */
export function rawDump(size: number, contents: [offset: number, Buffer | string][]): Buffer {
  const dump = Buffer.alloc(size);
  for (const [offset, content] of contents) dump.set(Buffer.from(content), offset);
  return dump;
}

/** The headers of a Windows library, with no code. */
export function peHeaders(): Buffer {
  const at = 0x80;
  return structure(
    512,
    [0, 2, 0x5a4d],
    [0x3c, 4, at],
    [at, 4, 0x4550],
    [at + 4, 2, 0x8664],
    [at + 20, 2, 240],
    [at + 22, 2, 0x2022],
    [at + 24, 2, 0x20b],
    [at + 80, 4, 2 * PAGE_BYTES],
    [at + 92, 2, 2],
  );
}

export function limeDump(ranges: { start: number; bytes: Buffer }[]): Buffer {
  return Buffer.concat(
    ranges.flatMap(({ start, bytes }) => [
      LIME_MAGIC,
      structure(24, [0, 8, start], [8, 8, start + bytes.length - 1]),
      bytes,
    ]),
  );
}

/** A complete dump of 64-bit Windows. `memory` is whole pages. */
export function crashDump(memory: Buffer): Buffer {
  const pages = memory.length / PAGE_BYTES;
  const header = structure(
    2 * PAGE_BYTES,
    [8, 4, 15],
    [12, 4, 19_041],
    [0x30, 4, 0x8664],
    [0x34, 4, 2],
    [0x38, 4, 0xe2],
    [0x88, 4, 1],
    [0x90, 8, pages],
    [0x98, 8, 1],
    [0xa0, 8, pages],
    [0xf98, 4, 1],
  );
  header.write('PAGEDU64');
  return Buffer.concat([header, memory]);
}
