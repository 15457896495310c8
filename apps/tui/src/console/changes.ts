import { COMPLEX_RUN, paintedWidth } from '../text/width';

const ERASE_LINE = '\x1b[2K';
const ERASE_REST = '\x1b[K';

/** Terminals disagree on the width of emoji, so the cursor is told where the next column is. */
function pinned(line: string): string {
  return line.replace(
    COMPLEX_RUN,
    (run, at: number) => `${run}\x1b[${paintedWidth(line.slice(0, at + run.length)) + 1}G`,
  );
}

// Text is written over the old, since erasing first flickers. Erasing after a full line would take
// its last character.
function overwriting(line: string, columns: number): string {
  if (line.search(COMPLEX_RUN) >= 0) return ERASE_LINE + pinned(line);
  return paintedWidth(line) < columns ? line + ERASE_REST : line;
}

/** What turns the `shown` rows into the `wanted` ones. A row that is missing from those is unknown. */
export function changes(
  shown: readonly string[],
  wanted: readonly string[],
  columns: number,
): string {
  return wanted
    .map((line, row) =>
      line === shown[row] ? '' : `\x1b[${row + 1};1H${overwriting(line, columns)}`,
    )
    .join('');
}
