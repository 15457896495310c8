import { EVENT_FIELDS, type EventField, type SecurityEvent } from '@parapet/core';
import type { DuckSession, Row } from './connection';
import { CATALOGUE, column, OWN_FIELDS } from './schema';

/** A timestamp in ISO 8601, with microseconds only where it has them. */
export function isoTime(sql: string): string {
  return `replace(strftime(${sql}, '%Y-%m-%dT%H:%M:%S.%fZ'), '000Z', 'Z')`;
}

const selected = (field: EventField): string =>
  EVENT_FIELDS[field] === 'time' ? `${isoTime(column(field))} AS ${column(field)}` : column(field);

/** What to select for `eventOf`. The times come as text, so sort by `events."@timestamp"`. */
export const EVENT_SELECTION = `${CATALOGUE.map(selected).join(', ')}, ${OWN_FIELDS} AS own`;

export function eventOf(row: Row): SecurityEvent {
  const common = CATALOGUE.filter((field) => row[field] !== null).map((field) => [
    field,
    typeof row[field] === 'bigint' ? Number(row[field]) : row[field],
  ]);
  const columns = Object.fromEntries(common) as SecurityEvent;
  // Spread twice so that the catalogue's fields come first and also win.
  return { ...columns, ...(JSON.parse(row.own as string) as object), ...columns };
}

/** The events with these row ids, in their order. The ids must be from the same transaction. */
export async function eventsAt(session: DuckSession, rowIds: bigint[]): Promise<SecurityEvent[]> {
  if (rowIds.length === 0) return [];
  // As a join, DuckDB skips the blocks that hold none of them. With IN it unpacks those too.
  const rows = await session.all(
    `SELECT rowid AS found, ${EVENT_SELECTION} FROM events
     SEMI JOIN (SELECT unnest([${rowIds.join(', ')}]::BIGINT[]) AS wanted) ON rowid = wanted`,
  );
  const byId = new Map(rows.map((row) => [row.found, eventOf(row)]));
  return rowIds.map((id) => byId.get(id)).filter((event) => event !== undefined);
}
