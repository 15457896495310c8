export const ELF_MAGIC = Buffer.from('\x7fELF', 'latin1');
export const ELF_HEADER_BYTES = 64;
export const ELF_CORE = 4;

/** Reads numbers in the size and byte order of one ELF file. */
export class ElfFields {
  readonly wordBytes: 4 | 8;
  private readonly isLittle: boolean;

  private constructor(readonly header: Buffer) {
    this.wordBytes = header[4] === 2 ? 8 : 4;
    this.isLittle = header[5] === 1;
  }

  static of(header: Buffer): ElfFields | undefined {
    const isElf =
      header.length >= ELF_HEADER_BYTES &&
      header.subarray(0, 4).equals(ELF_MAGIC) &&
      [header[4], header[5]].every((code) => code === 1 || code === 2) &&
      header[6] === 1;
    return isElf ? new ElfFields(header) : undefined;
  }

  get type(): number {
    return this.short(this.header, 16);
  }

  get machine(): number {
    return this.short(this.header, 18);
  }

  get segments(): { offset: number; entryBytes: number; count: number } {
    return this.table(24 + this.wordBytes, 30 + 3 * this.wordBytes);
  }

  get sections(): { offset: number; entryBytes: number; count: number } {
    return this.table(24 + 2 * this.wordBytes, 34 + 3 * this.wordBytes);
  }

  /** What the format fixes as the size of a program header. */
  get segmentBytes(): number {
    return this.wordBytes === 8 ? 56 : 32;
  }

  short(bytes: Buffer, at: number): number {
    return this.isLittle ? bytes.readUInt16LE(at) : bytes.readUInt16BE(at);
  }

  int(bytes: Buffer, at: number): number {
    return this.isLittle ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at);
  }

  word(bytes: Buffer, at: number): bigint {
    if (this.wordBytes === 4) return BigInt(this.int(bytes, at));
    return this.isLittle ? bytes.readBigUInt64LE(at) : bytes.readBigUInt64BE(at);
  }

  private table(offsetAt: number, sizeAt: number): ElfFields['segments'] {
    const { header } = this;
    return {
      offset: Number(this.word(header, offsetAt)),
      entryBytes: this.short(header, sizeAt),
      count: this.short(header, sizeAt + 2),
    };
  }
}
