// Control characters for delimiter and quote mean that hardly any value needs escaping.
export const DELIMITER = '\x1f';
export const QUOTE = '\x1e';

const SPECIAL = [DELIMITER, QUOTE, '\n', '\r'];
const DELIMITER_BYTE = DELIMITER.charCodeAt(0);
const NEWLINE_BYTE = '\n'.charCodeAt(0);
const ZERO_BYTE = '0'.charCodeAt(0);
const FIRST_PRINTABLE = 0x20;
const LAST_ASCII = 0x7f;
const MOST_BYTES_PER_CHARACTER = 3;
const MOST_BYTES_PER_NUMBER = 20;
const HALF_DIGITS = 8;
const HALF = 10 ** HALF_DIGITS;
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
        if (!this.copyPlain(cell)) this.copyAny(cell);
      } else if (cell !== undefined) {
        this.writeNumber(cell);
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

  // In halves that fit 32 bits, where division is several times quicker.
  private writeNumber(number: number): void {
    if (number < HALF) return this.writeDigits(number | 0, 1);
    const high = Math.floor(number / HALF);
    this.writeDigits(high | 0, 1);
    this.writeDigits((number - high * HALF) | 0, HALF_DIGITS);
  }

  private writeDigits(number: number, leastDigits: number): void {
    const { bytes, length: start } = this;
    let digits = 1;
    for (let power = 10; power <= number; power *= 10) digits += 1;
    this.length += Math.max(digits, leastDigits);
    for (let at = this.length - 1, rest = number; at >= start; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO_BYTE + rest - tens * 10;
      rest = tens;
    }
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

  private copyAny(text: string): void {
    const needsQuotes = text === '' || SPECIAL.some((character) => text.includes(character));
    const written = needsQuotes ? QUOTE + text.replaceAll(QUOTE, QUOTE + QUOTE) + QUOTE : text;
    this.length += this.bytes.write(written, this.length);
  }

  private reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.length + more));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }
}
