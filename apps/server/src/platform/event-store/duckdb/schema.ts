import { EVENT_FIELDS, type EventField, type FieldType } from '@parapet/core';
import { ADDRESS_FIELDS, addressName } from '../staged-rows';

const SQL_TYPES: Record<FieldType, string> = {
  keyword: 'VARCHAR',
  text: 'VARCHAR',
  ip: 'VARCHAR',
  number: 'BIGINT',
  boolean: 'BOOLEAN',
  time: 'TIMESTAMP',
};

export const CATALOGUE = Object.keys(EVENT_FIELDS) as EventField[];

/** A catalogue field's column has the field's name. Times are UTC, to the microsecond. */
export function column(field: EventField): string {
  return `"${field}"`;
}

export function sqlType(field: EventField): string {
  return SQL_TYPES[EVENT_FIELDS[field]];
}

/** An address as a 128-bit number, with IPv4 inside `::ffff:0:0/96`, so a network is a range. */
export function addressColumn(field: EventField): string {
  return `"${addressName(field)}"`;
}

/**
 * The record's other fields, as the text of one flat JSON object. Where the original is just that,
 * it is not stored twice; so the object may repeat catalogue fields, and their columns win.
 */
export const OWN_FIELDS = 'coalesce(own_fields, "event.original")';

/** All of an event's observables, with nulls among them. Its addresses are not stored again. */
export const OBSERVABLES = `list_concat(observables, [${ADDRESS_FIELDS.map(column).join(', ')}])`;

// For long text that seldom repeats, this is both quicker and smaller than what DuckDB would pick.
const PROSE = 'VARCHAR USING COMPRESSION zstd';

/** Whether SQL names a column that must be unpacked to be read. */
export function readsProse(sql: string): boolean {
  return /"event\.original"|"message"/.test(sql);
}

function definition(field: EventField): string {
  if (field === 'event.id') {
    return `${column(field)} VARCHAR GENERATED ALWAYS AS (stream || '-' || position) VIRTUAL`;
  }
  const isProse = field === 'event.original' || field === 'message';
  return `${column(field)} ${isProse ? PROSE : sqlType(field)}`;
}

// `has_misfits`: the value of some catalogue field is a list or of another type. Its column is then
// null, and the value is among the own fields under the same name.
export const SCHEMA = `
  CREATE TABLE IF NOT EXISTS events (
    batch VARCHAR NOT NULL,
    stream VARCHAR NOT NULL,
    position BIGINT NOT NULL,
    ${CATALOGUE.map(definition).join(', ')},
    ${ADDRESS_FIELDS.map((field) => `${addressColumn(field)} UHUGEINT`).join(', ')},
    own_fields ${PROSE},
    has_misfits BOOLEAN NOT NULL,
    observables VARCHAR[]
  );
  CREATE TABLE IF NOT EXISTS event_hours (
    batch VARCHAR NOT NULL,
    hour TIMESTAMP NOT NULL,
    events BIGINT NOT NULL,
    blocked BIGINT NOT NULL
  );
  CREATE TABLE IF NOT EXISTS batch_keys (batch VARCHAR NOT NULL, key UUID NOT NULL);
  CREATE TABLE IF NOT EXISTS batch_observables (batch VARCHAR NOT NULL, observable VARCHAR NOT NULL);`;

export const TABLES = ['events', 'event_hours', 'batch_keys', 'batch_observables'];

/** A condition on any table, whose parameter `$batches` is a list of batch ids. */
export const IN_BATCHES = 'batch IN (SELECT unnest($batches::VARCHAR[]))';

// One row for each of `OBSERVABLES`. Scanning the columns apart is quicker than joining them in lists.
export const OBSERVED = ['unnest(observables)', ...ADDRESS_FIELDS.map(column)]
  .map(
    (observable) =>
      `SELECT rowid AS event, "@timestamp" AS time, ${observable} AS observable
       FROM events WHERE ${IN_BATCHES}`,
  )
  .join(' UNION ALL ');
