import { addressValue, EVENT_FIELDS, type EventField, type FieldValue } from '@parapet/core';
import { observablesOf, type EventFields, type ParsedEvent } from '@parapet/engines';
import type { Cell, CsvBuffer } from './csv-buffer';

export const OBSERVABLE_SEPARATOR = ' ';

// JSON may escape half of a character, which JavaScript accepts and the store does not.
const ESCAPE = /\\(?:\\|ud[89a-f][\da-f]{2})/g;
const MAPPED_IPV4 = 0xffff_0000_0000;
const DOT = '.'.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);

const GIVEN_BY_THE_STORE: EventField[] = ['event.id', 'event.ingested', 'event.original'];

export const STAGED_FIELDS = (Object.keys(EVENT_FIELDS) as EventField[]).filter(
  (field) => !GIVEN_BY_THE_STORE.includes(field),
);
export const ADDRESS_FIELDS = STAGED_FIELDS.filter((field) => EVENT_FIELDS[field] === 'ip');

const PLACES = new Map(
  STAGED_FIELDS.map((field, index) => [
    field as string,
    {
      index,
      type: EVENT_FIELDS[field],
      numberIndex: STAGED_FIELDS.length + ADDRESS_FIELDS.indexOf(field),
    },
  ]),
);

const COMMON_CELLS = STAGED_FIELDS.length + ADDRESS_FIELDS.length;
// One row's cells, kept from row to row to spare the collector.
const cells: Cell[] = [];

/** `addressValue`, without big integers for the IPv4 addresses that most events have. */
function addressNumber(text: string): Cell {
  let total = 0;
  let octet = 0;
  let dots = 0;
  for (let at = 0; at < text.length && octet >= 0 && octet <= 255; at++) {
    const code = text.charCodeAt(at);
    if (code === DOT) {
      total = total * 256 + octet;
      octet = 0;
      dots += 1;
    } else {
      octet = code >= ZERO && code <= ZERO + 9 ? octet * 10 + code - ZERO : -1;
    }
  }
  if (dots === 3 && octet >= 0 && octet <= 255) return MAPPED_IPV4 + total * 256 + octet;
  return addressValue(text)?.toString();
}

function wellFormedJson(value: object): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\ud')) return json;
  return json.replace(ESCAPE, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}

/** Fills the cells of the catalogue's fields, and `own` with the rest. True if some did not fit. */
function placeFields(fields: EventFields, own: Record<string, FieldValue> | undefined): boolean {
  let hasMisfits = false;
  for (const name in fields) {
    const value = fields[name];
    if (value === undefined) continue;
    const place = PLACES.get(name);
    if (place !== undefined) {
      if (value === null || cells[place.index] !== undefined) continue;
      if (typeof value === 'number' && place.type === 'number' && (value & 0x7fff_ffff) === value) {
        cells[place.index] = value;
        continue;
      }
      if (typeof value === 'string' && place.type !== 'number') {
        const number = place.type === 'ip' ? addressNumber(value) : '';
        if (number !== '') cells[place.numberIndex] = number;
        if (number !== undefined) {
          cells[place.index] = value;
          continue;
        }
      }
      hasMisfits = true;
    }
    if (own) own[name] = value;
  }
  return hasMisfits;
}

/**
 * One row: the staged fields, the addresses as numbers, the position in the stream, the original,
 * the own fields, whether there are misfits, and the observables.
 */
export function writeRow(csv: CsvBuffer, event: ParsedEvent, position: number): void {
  const { fields, derived, original } = event;
  const own = event.originalIsFlatJson && !original.includes('\\u') ? undefined : {};
  for (let index = 0; index < COMMON_CELLS; index++) cells[index] = undefined;
  if (derived) placeFields(derived, own);
  const hasMisfits = (own !== undefined || !derived) && placeFields(fields, own);

  let next = COMMON_CELLS;
  cells[next++] = position;
  cells[next++] = original;
  cells[next++] = own && wellFormedJson(own);
  cells[next++] = hasMisfits ? 1 : 0;
  cells[next] = observablesOf(fields).join(OBSERVABLE_SEPARATOR) || undefined;
  csv.row(cells);
}
