/** Few enough rows or values for one statement, whatever the table's width. */
const ROWS_PER_STATEMENT = 500;

export function* inChunks<T>(items: readonly T[], size = ROWS_PER_STATEMENT): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
