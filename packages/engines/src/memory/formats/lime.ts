import { DamagedFile } from '../../text/read-report';
import type { DumpFile } from '../dump-file';
import { hex } from '../tables';
import type { Layout } from './layout';

export const LIME_MAGIC = Buffer.from('EMiL\x01\0\0\0', 'latin1');
const HEADER_BYTES = 32;
const MAX_RANGES = 65_536;

/** Each range of physical memory follows a header of its own. */
export async function readLime(file: DumpFile, layout: Layout): Promise<void> {
  layout.operatingSystem = 'Linux';
  while (layout.expectedBytes < file.size) {
    const at = layout.expectedBytes;
    const header = await file.exactly("A range's header", at, HEADER_BYTES);
    // Written straight to a disk, it is followed by zeros.
    if (header.every((byte) => byte === 0)) return;
    const [start, last] = [header.readBigUInt64LE(8), header.readBigUInt64LE(16)];
    if (!header.subarray(0, LIME_MAGIC.length).equals(LIME_MAGIC) || last < start)
      throw new DamagedFile(`The header of the range at ${hex(at)} is damaged`);
    if (layout.regions.length === MAX_RANGES) throw new DamagedFile('It has too many ranges');
    const size = last - start + 1n;
    layout.regions.push({ start, size, access: null, offset: at + HEADER_BYTES });
    layout.expectedBytes = at + HEADER_BYTES + Number(size);
  }
}
