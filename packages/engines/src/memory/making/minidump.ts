import { utf16 } from './dumps';
import { structure } from './fields';

const HEADER_BYTES = 32;
const STREAMS = 5;
const PROTECTIONS = { 'r--': 0x02, 'rw-': 0x04, 'r-x': 0x20, rwx: 0x40 };

export interface MadeProcess {
  pid: number;
  /** The program first. */
  modules: { path: string; start: bigint; size: number }[];
  regions: { start: bigint; access: keyof typeof PROTECTIONS; bytes: Buffer }[];
}

/** With full memory, as Task Manager saves a process of 64-bit Windows 10. */
export function minidump({ pid, modules, regions }: MadeProcess): Buffer {
  const body: Buffer[] = [];
  let end = HEADER_BYTES + 12 * STREAMS;
  function add(bytes: Buffer): number {
    body.push(bytes);
    end += bytes.length;
    return end - bytes.length;
  }
  function stream(type: number, ...parts: Buffer[]): Buffer {
    const bytes = Buffer.concat(parts);
    return structure(12, [0, 4, type], [4, 4, bytes.length], [8, 4, add(bytes)]);
  }
  const moduleEntries = modules.map(({ path, start, size }) => {
    const name = add(Buffer.concat([structure(4, [0, 4, path.length * 2]), utf16(`${path}\0`)]));
    return structure(108, [0, 8, start], [8, 4, size], [20, 4, name]);
  });
  const directory = [
    stream(7, structure(56, [0, 2, 9], [8, 4, 10], [16, 4, 19_045], [20, 4, 2])),
    stream(15, structure(24, [0, 4, 24], [4, 4, 1], [8, 4, pid])),
    stream(4, structure(4, [0, 4, modules.length]), ...moduleEntries),
    stream(
      16,
      structure(16, [0, 4, 16], [4, 4, 48], [8, 8, regions.length]),
      ...regions.map(({ start, access, bytes }) =>
        structure(
          48,
          [0, 8, start],
          [24, 8, bytes.length],
          [32, 4, 0x1000],
          [36, 4, PROTECTIONS[access]],
        ),
      ),
    ),
    stream(
      9,
      structure(16, [0, 8, regions.length], [8, 8, end + 16 + 16 * regions.length]),
      ...regions.map(({ start, bytes }) => structure(16, [0, 8, start], [8, 8, bytes.length])),
    ),
  ];
  const header = structure(HEADER_BYTES, [4, 2, 0xa793], [8, 4, STREAMS], [12, 4, HEADER_BYTES]);
  header.write('MDMP');
  return Buffer.concat([header, ...directory, ...body, ...regions.map(({ bytes }) => bytes)]);
}
