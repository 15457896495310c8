import type { FileHandle } from 'node:fs/promises';
import { formatBytes } from '@parapet/core';
import { DamagedFile } from '../text/read-report';

const MAX_STRUCTURE_BYTES = 64 * 1024 * 1024;

/** A dump that is read in pieces, since it may be larger than memory. */
export class DumpFile {
  constructor(
    private readonly handle: FileHandle,
    readonly size: number,
  ) {}

  /** As much of it as the file has. */
  async upTo(offset: number, length: number): Promise<Buffer> {
    return this.fill(Buffer.alloc(Math.max(0, Math.min(length, this.size - offset))), offset);
  }

  /** A structure that a header points to. `what` begins a sentence. */
  async exactly(what: string, offset: number, length: number): Promise<Buffer> {
    if (offset + length > this.size) throw new DamagedFile(`${what} lies past the end of the file`);
    if (length > MAX_STRUCTURE_BYTES)
      throw new DamagedFile(`${what} is larger than ${formatBytes(MAX_STRUCTURE_BYTES)}`);
    return this.upTo(offset, length);
  }

  async fill(buffer: Buffer, offset: number): Promise<Buffer> {
    for (let at = 0; at < buffer.length;) {
      const { bytesRead } = await this.handle.read(buffer, at, buffer.length - at, offset + at);
      if (bytesRead === 0) throw new DamagedFile('The dump became shorter while it was read');
      at += bytesRead;
    }
    return buffer;
  }
}
