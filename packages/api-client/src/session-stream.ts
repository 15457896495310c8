import { pluralise, type SessionStream } from '@parapet/core';
import { asciiOf, hexLine, hexRows } from './hex';

const OFFSET_DIGITS = 6;

export type StreamFormat = 'text' | 'hex';

export interface ShownTurn {
  from: 'source' | 'destination';
  heading: string;
  /** Printable ASCII alone, so that no byte means anything to a page or a terminal. */
  lines: string[];
}

function textLines(bytes: string): string[] {
  return bytes
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((line) => asciiOf(line.replaceAll('\t', '  ')));
}

const hexLines = (bytes: string, offset: number): string[] =>
  hexRows(bytes, offset).map((row) => hexLine(row, OFFSET_DIGITS));

/** Offsets count each end's own bytes, those that were not captured too. */
export function showStream({ turns }: SessionStream, format: StreamFormat): ShownTurn[] {
  const offsets = { source: 0, destination: 0 };
  return turns.map(({ from, base64, missing }) => {
    const bytes = atob(base64);
    const offset = offsets[from];
    offsets[from] += bytes.length + missing;
    const sent = `${from === 'source' ? 'Source' : 'Destination'} sent ${pluralise(missing || bytes.length, 'byte')}`;
    if (missing > 0) return { from, heading: `${sent}, which the capture lacks`, lines: [] };
    return {
      from,
      heading: sent,
      lines: format === 'hex' ? hexLines(bytes, offset) : textLines(bytes),
    };
  });
}
