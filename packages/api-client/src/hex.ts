import type { ByteWindow, YaraMatch } from '@parapet/core';

export const HEX_WIDTH = 16;

/** Printable ASCII alone, so that no byte means anything to a page or a terminal. */
export const asciiOf = (bytes: string): string => bytes.replaceAll(/[^ -~]/g, '.');

export const hexOf = (number: number, digits: number): string =>
  number.toString(16).padStart(digits, '0');

export const formatOffset = (offset: number): string => `0x${offset.toString(16)}`;

/** Decimal, or hexadecimal after `0x`. */
export function parseOffset(typed: string): number | undefined {
  const offset = /^(\d+|0x[\da-f]+)$/i.test(typed.trim()) ? Number(typed) : NaN;
  return Number.isSafeInteger(offset) ? offset : undefined;
}

export const rowStart = (offset: number): number => offset - (offset % HEX_WIDTH);

/** Bytes that a rule matched. */
export interface Mark {
  offset: number;
  length: number;
  label: string;
}

export function marksOf(matches: readonly YaraMatch[]): Mark[] {
  return matches
    .flatMap(({ rule, patterns }) =>
      patterns.map(({ name, offset, length }) => ({ offset, length, label: `${rule} ${name}` })),
    )
    .sort((a, b) => a.offset - b.offset);
}

/** Neighbouring bytes of one row that are under the same mark, or under none. */
export interface HexRun {
  hex: string;
  text: string;
  mark?: Mark;
}

export interface HexRow {
  offset: number;
  runs: HexRun[];
}

/** `bytes` has one character for each byte, as `atob` gives them. */
export function hexRows(bytes: string, start: number, marks: readonly Mark[] = []): HexRow[] {
  const near = marks.filter(
    ({ offset, length }) => offset < start + bytes.length && offset + length > start,
  );
  const rows: HexRow[] = [];
  for (let index = 0; index < bytes.length; index++) {
    const at = start + index;
    if (index % HEX_WIDTH === 0) rows.push({ offset: at, runs: [] });
    const { runs } = rows.at(-1) as HexRow;
    const mark = near.find(({ offset, length }) => at >= offset && at < offset + length);
    const [hex, text] = [hexOf(bytes.charCodeAt(index), 2), asciiOf(bytes.charAt(index))];
    const last = runs.at(-1);
    if (last && last.mark === mark) {
      last.hex += ` ${hex}`;
      last.text += text;
    } else runs.push({ hex, text, mark });
  }
  return rows;
}

export function hexLine({ offset, runs }: HexRow, digits: number): string {
  const pairs = runs.map(({ hex }) => hex).join(' ');
  const characters = runs.map(({ text }) => text).join('');
  return `${hexOf(offset, digits)}  ${pairs.padEnd(3 * HEX_WIDTH)} ${characters}`;
}

export const windowRows = ({ base64, offset }: ByteWindow, marks?: readonly Mark[]): HexRow[] =>
  hexRows(atob(base64), offset, marks);

/** Enough for every offset of a file, so that its rows line up. */
export const offsetDigits = (size: number): number => Math.max(size.toString(16).length, 8);
