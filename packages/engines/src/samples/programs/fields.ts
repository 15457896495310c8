import { DamagedFile } from '../../text/read-report';

const MAX_NAME_BYTES = 1024;

export const hex = (value: number | bigint): string => `0x${value.toString(16)}`;

/** Reads a program's headers, and says where they point outside the file. */
export class Fields {
  constructor(
    readonly bytes: Buffer,
    private readonly bigEndian = false,
  ) {}

  number(at: number, width: number): number {
    if (width === 8) return Number(this.address(at, width));
    this.check(at, width);
    return this.bigEndian ? this.bytes.readUIntBE(at, width) : this.bytes.readUIntLE(at, width);
  }

  address(at: number, width: number): bigint {
    if (width < 8) return BigInt(this.number(at, width));
    this.check(at, width);
    return this.bigEndian ? this.bytes.readBigUInt64BE(at) : this.bytes.readBigUInt64LE(at);
  }

  name(at: number, longest = MAX_NAME_BYTES): string {
    this.check(at, 1);
    const room = this.bytes.subarray(at, at + longest);
    const end = room.indexOf(0);
    return room.toString('latin1', 0, end < 0 ? undefined : end);
  }

  check(at: number, length: number): void {
    if (at < 0 || at + length > this.bytes.length)
      throw new DamagedFile(
        `It is damaged or cut short: offset ${hex(at + length)} is past its end`,
      );
  }
}

/** As `ls` writes them, such as `r-x`. */
export function permissions(read: unknown, write: unknown, execute: unknown): string {
  return `${read ? 'r' : '-'}${write ? 'w' : '-'}${execute ? 'x' : '-'}`;
}
