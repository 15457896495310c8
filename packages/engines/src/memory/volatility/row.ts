import { addressIn } from '../../readers/common-fields';
import { inUtc } from '../../readers/dialects/values';
import type { JsonObject } from '../../readers/flat-json';
import { hex } from '../tables';

const MAX_TEXT = 32_768;
const ABSENT = new Set(['', '-', 'N/A']);

/** One row of a plugin's table. Whatever Volatility could not read is null. */
export class Row {
  constructor(private readonly cells: JsonObject) {}

  /** Of the first of these columns that has one. Releases rename columns. */
  text(...columns: string[]): string | null {
    for (const column of columns) {
      const cell = this.cells[column];
      if (typeof cell !== 'string' && typeof cell !== 'number') continue;
      const text = String(cell).slice(0, MAX_TEXT).replaceAll('\0', ' ').trim();
      if (!ABSENT.has(text)) return text;
    }
    return null;
  }

  /** Without the quotes that Volatility puts around data. */
  data(column: string): string | null {
    return (
      this.text(column)
        ?.replace(/^"(.*)"$/s, '$1')
        .trim() ?? null
    );
  }

  integer(...columns: string[]): number | null {
    const text = this.text(...columns) ?? '';
    return /^\d{1,10}$/.test(text) ? Number(text) : null;
  }

  port(column: string): number | null {
    const port = this.integer(column);
    return port && port <= 65_535 ? port : null;
  }

  /** A place in memory, with all 64 bits. */
  pointer(...columns: string[]): string | null {
    const text = this.text(...columns) ?? '';
    return /^(?:\d{1,20}|0x[\da-f]{1,16})$/i.test(text) ? hex(BigInt(text)) : null;
  }

  address(column: string): string | null {
    return addressIn(this.text(column) ?? '') ?? null;
  }

  time(...columns: string[]): string | null {
    const text = this.text(...columns) ?? '';
    const time = new Date(/^\d{4}-\d\d-\d\d/.test(text) ? (inUtc(text) ?? NaN) : NaN);
    // A time that was never set comes out as the start of an epoch.
    return time.getTime() > 0 && time.getUTCFullYear() <= 9999 ? time.toISOString() : null;
  }
}
