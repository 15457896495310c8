import { formatCount, pluralise } from '@parapet/core';

const MAX_LINES_SHOWN = 20;

/** A file that cannot be read any further. The message says what is damaged. */
export class DamagedFile extends Error {}

/** What a reader could not use, and what it had to assume. */
export class ReadReport {
  skipped = 0;
  private readonly badLines: { line: number; reason: string; unit: string }[] = [];
  private readonly remarks = new Map<string, string>();

  /** `reason` completes "Line 7 was skipped: ...". */
  skip(line: number, reason: string, unit = 'Line'): void {
    this.skipped += 1;
    if (this.badLines.length < MAX_LINES_SHOWN) this.badLines.push({ line, reason, unit });
  }

  /** A later sentence on the same topic replaces the earlier one. */
  warn(sentence: string, topic = sentence): void {
    this.remarks.set(topic, sentence);
  }

  warnings(): string[] {
    const shown = this.badLines
      .toSorted((a, b) => a.line - b.line)
      .map(({ line, reason, unit }) => `${unit} ${line} was skipped: ${reason}.`);
    const unshown = this.skipped - shown.length;
    if (unshown > 0) {
      const more = pluralise(unshown, 'more line was', 'more lines were');
      shown.push(`${more} skipped, ${formatCount(this.skipped)} in all.`);
    }
    return [...this.remarks.values(), ...shown];
  }
}
