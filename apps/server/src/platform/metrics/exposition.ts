import { setImmediate as nextTurn } from 'node:timers/promises';

/** Its labels as `labelText` gives them, and its value. One that is unknown is not written. */
export type Sample = [labels: string, value: number | null | undefined];

export interface Family {
  name: string;
  /** One line of plain text. */
  help: string;
  /** A gauge, unless said. */
  type?: 'counter';
  /** Read once, as the answer is written. */
  samples: Iterable<Sample>;
}

const PIECE_LENGTH = 64 * 1024;

const escapeValue = (value: string): string =>
  value.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n');

export function labelText(labels: Record<string, string>): string {
  return Object.entries(labels)
    .map(([name, value]) => `${name}="${escapeValue(value)}"`)
    .join(',');
}

/** Prometheus's text format, in pieces between which other requests get their turns. */
export async function* expose(families: readonly Family[]): AsyncIterable<string> {
  let piece = '';
  for (const { name, help, type = 'gauge', samples } of families) {
    piece += `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n`;
    for (const [labels, value] of samples) {
      if (typeof value !== 'number') continue;
      piece += labels ? `${name}{${labels}} ${value}\n` : `${name} ${value}\n`;
      if (piece.length < PIECE_LENGTH) continue;
      yield piece;
      piece = '';
      await nextTurn();
    }
  }
  yield piece;
}
