// Control characters for delimiter and quote mean that hardly any value needs escaping.
export const DELIMITER = '\x1f';
export const QUOTE = '\x1e';

const DELIMITER_BYTE = DELIMITER.charCodeAt(0);
const QUOTE_BYTE = QUOTE.charCodeAt(0);
const NEWLINE_BYTE = '\n'.charCodeAt(0);
const ZERO_BYTE = '0'.charCodeAt(0);
const FIRST_PRINTABLE = 0x20;
const LAST_ASCII = 0x7f;
const MOST_BYTES_PER_CHARACTER = 3;
const MOST_BYTES_PER_NUMBER = 20;
// Below this length, copying by hand is quicker than a call into Node.
const SHORT_TEXT = 64;

/** Numbers are whole and not negative. `undefined` is a null, which differs from empty text. */
export type Cell = string | number | undefined;

/** Writes CSV straight into bytes: joining the cells as strings took longer than parsing them. */
export class CsvBuffer {
  private bytes = Buffer.allocUnsafe(1024 * 1024);
  private length = 0;

  row(cells: readonly Cell[]): void {
    const room = cells.length * MOST_BYTES_PER_NUMBER;
    this.reserve(room);
    for (const cell of cells) {
      if (typeof cell === 'string') {
        this.reserve(room + cell.length * MOST_BYTES_PER_CHARACTER);
        if (!this.copyPlain(cell)) this.copyQuoted(cell);
      } else if (cell !== undefined) {
        this.writeDigits(cell);
      }
      this.bytes[this.length++] = DELIMITER_BYTE;
    }
    this.bytes[this.length - 1] = NEWLINE_BYTE;
  }

  /** The rows so far, good until the next is written. */
  take(): Buffer {
    const rows = this.bytes.subarray(0, this.length);
    this.length = 0;
    return rows;
  }

  private writeDigits(number: number): void {
    let end = this.length + 1;
    for (let power = 10; power <= number; power *= 10) end += 1;
    for (let at = end - 1, rest = number; at >= this.length; at--) {
      const tens = Math.floor(rest / 10);
      this.bytes[at] = ZERO_BYTE + rest - tens * 10;
      rest = tens;
    }
    this.length = end;
  }

  private copyPlain(text: string): boolean {
    const { bytes, length: start } = this;
    const { length } = text;
    if (length === 0 || length > SHORT_TEXT) return false;
    for (let at = 0; at < length; at++) {
      const code = text.charCodeAt(at);
      if (code < FIRST_PRINTABLE || code > LAST_ASCII) return false;
      bytes[start + at] = code;
    }
    this.length += length;
    return true;
  }

  private copyQuoted(text: string): void {
    const escaped = text.includes(QUOTE) ? text.replaceAll(QUOTE, QUOTE + QUOTE) : text;
    this.bytes[this.length++] = QUOTE_BYTE;
    this.length += this.bytes.write(escaped, this.length);
    this.bytes[this.length++] = QUOTE_BYTE;
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.length + more));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }
}
