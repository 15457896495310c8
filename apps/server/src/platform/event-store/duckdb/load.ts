import { rm, stat } from 'node:fs/promises';
import { BLOCKING_ACTIONS } from '@parapet/core';
import { DELIMITER, QUOTE } from '../csv-buffer';
import type { AppendRows, NewBatch } from '../event-store';
import { ADDRESS_FIELDS, OBSERVABLE_SEPARATOR, STAGED_FIELDS } from '../staged-rows';
import type { DuckDatabase } from './connection';
import { addressColumn, column, sqlType } from './schema';

const STAGED_COLUMNS = [
  ...STAGED_FIELDS.map((field) => [column(field), sqlType(field)]),
  ...ADDRESS_FIELDS.map((field) => [addressColumn(field), 'UHUGEINT']),
  ['position', 'BIGINT'],
  [column('event.original'), 'VARCHAR'],
  ['own_fields', 'VARCHAR'],
  ['has_misfits', 'BOOLEAN'],
  ['observables', 'VARCHAR'],
];

const LOAD_ROWS = `
  INSERT INTO events BY NAME
  SELECT
    $id AS batch, $stream AS stream, $ingested::TIMESTAMP AS ${column('event.ingested')},
    * REPLACE (string_split(observables, '${OBSERVABLE_SEPARATOR}') AS observables)
  FROM read_csv(
    $file, columns = {${STAGED_COLUMNS.map(([name, type]) => `${name}: '${type}'`).join(', ')}},
    delim = '${DELIMITER}', quote = '${QUOTE}', escape = '${QUOTE}', new_line = '\\n',
    header = false, auto_detect = false, allow_quoted_nulls = false, hive_partitioning = false,
    max_line_size = $longest, buffer_size = $longest)`;

const ROLL_UP = `
  INSERT INTO event_hours
  SELECT
    $id, date_trunc('hour', ${column('@timestamp')}) AS hour, count(*),
    count(*) FILTER (list_contains($blocking, lower(${column('event.action')})))
  FROM events WHERE batch = $id GROUP BY hour`;

/** One transaction, in which DuckDB writes full row groups straight to the file, not to its log. */
export function appendBatch<T>(
  database: DuckDatabase,
  { id, stream, ingestedAt }: NewBatch,
  fill: (append: AppendRows) => Promise<T>,
): Promise<T> {
  const ingested = ingestedAt.toISOString();
  return database.bulkSession(async (session) => {
    await session.all('BEGIN');
    const result = await fill(async (file) => {
      // The reader's buffer must hold the longest row, and none is longer than the file.
      const longest = (await stat(file)).size + 1024;
      await session.all(LOAD_ROWS, { id, stream, ingested, file, longest });
      await rm(file);
    });
    await session.all(ROLL_UP, { id, blocking: BLOCKING_ACTIONS });
    await session.all('COMMIT');
    return result;
  });
}
