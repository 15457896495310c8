import { varint } from './thrift';

const LAST_ASCII = 0x7f;
const MOST_BYTES_PER_CHARACTER = 3;
const LENGTH_BYTES = 4;
// Up to this length, copying by hand is quicker than a call into Node.
const SHORT_TEXT = 32;

/** An `integer` is not negative. A `wide` one has 128 bits. */
export type ColumnType = 'text' | 'integer' | 'wide';

/** One column's values in Parquet's plain encoding. Rows come in order; one left out is null. */
export class Column {
  /** The last row that has a value, or -1. */
  lastRow = -1;
  /** In bytes. */
  length = 0;
  private bytes = Buffer.allocUnsafeSlow(1024);
  private view = new DataView(this.bytes.buffer);
  /** One bit a row. */
  private present = Buffer.alloc(1024);

  constructor(
    readonly name: string,
    readonly type: ColumnType,
  ) {}

  putText(row: number, text: string): void {
    this.begin(row, LENGTH_BYTES + text.length * MOST_BYTES_PER_CHARACTER);
    const start = this.length + LENGTH_BYTES;
    const size = this.copyAscii(text, start) ? text.length : this.bytes.write(text, start);
    this.view.setUint32(this.length, size, true);
    this.length = start + size;
  }

  putInteger(row: number, integer: number): void {
    this.begin(row, 8);
    this.view.setUint32(this.length, integer, true);
    this.view.setUint32(this.length + 4, integer / 2 ** 32, true);
    this.length += 8;
  }

  putWide(row: number, integer: number | bigint): void {
    this.begin(row, 16);
    const { view, length: start } = this;
    if (typeof integer === 'bigint') {
      view.setBigUint64(start, integer >> 64n);
      view.setBigUint64(start + 8, integer);
    } else {
      view.setBigUint64(start, 0n);
      view.setUint32(start + 8, integer / 2 ** 32);
      view.setUint32(start + 12, integer);
    }
    this.length += 16;
  }

  /** Empties the column into the body of a data page, which is good until the next value. */
  takePage(rows: number): Buffer[] {
    const presence = Buffer.alloc(Math.ceil(rows / 8));
    this.present.copy(presence);
    const packedRun = varint(presence.length * 2 + 1);
    const head = Buffer.from([0, 0, 0, 0, ...packedRun]);
    head.writeUInt32LE(packedRun.length + presence.length);
    const values = this.bytes.subarray(0, this.length);
    this.present.fill(0);
    this.length = 0;
    this.lastRow = -1;
    return [head, presence, values];
  }

  private begin(row: number, room: number): void {
    const at = row >> 3;
    if (this.length + room > this.bytes.length || at >= this.present.length) this.grow(at, room);
    this.present[at] = (this.present[at] ?? 0) | (1 << (row & 7));
    this.lastRow = row;
  }

  private grow(presenceAt: number, room: number): void {
    if (presenceAt >= this.present.length) {
      this.present = Buffer.concat([this.present], 2 * presenceAt);
    }
    if (this.length + room <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(2 * this.length + room);
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }

  private copyAscii(text: string, start: number): boolean {
    const { bytes } = this;
    const { length } = text;
    if (length > SHORT_TEXT) return false;
    let bits = 0;
    for (let at = 0; at < length; at++) {
      const code = text.charCodeAt(at);
      bytes[start + at] = code;
      bits |= code;
    }
    return bits <= LAST_ASCII;
  }
}
