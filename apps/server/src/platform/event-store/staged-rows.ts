import { addressValue, EVENT_FIELDS, type EventField, type FieldValue } from '@parapet/core';
import { observablesOf, type EventFields, type ParsedEvent } from '@parapet/engines';
import { Column } from './parquet/column';
import { takeParquetFile } from './parquet/parquet-file';

export const OBSERVABLE_SEPARATOR = ' ';

// JSON may escape half of a character, which JavaScript accepts and the store does not.
const ESCAPE = /\\(?:\\|ud[89a-f][\da-f]{2})/g;
const MAPPED_IPV4 = 0xffff_0000_0000;
const MAX_REMEMBERED_ADDRESSES = 10_000;
const DOT = '.'.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);

const GIVEN_BY_THE_STORE: EventField[] = ['event.id', 'event.ingested', 'event.original'];

const STAGED_FIELDS = (Object.keys(EVENT_FIELDS) as EventField[]).filter(
  (field) => !GIVEN_BY_THE_STORE.includes(field),
);
export const ADDRESS_FIELDS = STAGED_FIELDS.filter((field) => EVENT_FIELDS[field] === 'ip');

/** The name of the column that holds an address as a number. */
export function addressName(field: EventField): string {
  return `${field}#`;
}

interface Place {
  column: Column;
  address: Column | undefined;
  /** The address in the column's last row. */
  lastAddress?: string;
}

function placeOf(field: EventField): Place {
  const type = EVENT_FIELDS[field];
  return {
    column: new Column(field, type === 'number' ? 'integer' : 'text'),
    address: type === 'ip' ? new Column(addressName(field), 'wide') : undefined,
  };
}

/** `addressValue`, without big integers for the IPv4 addresses that most events have. */
function addressNumber(text: string): number | bigint | undefined {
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
  return ipv6Number(text);
}

const ipv6Numbers = new Map<string, bigint>();

function ipv6Number(text: string): bigint | undefined {
  const known = ipv6Numbers.get(text);
  if (known !== undefined) return known;
  const number = addressValue(text);
  if (ipv6Numbers.size >= MAX_REMEMBERED_ADDRESSES) ipv6Numbers.clear();
  // Copied, since a slice of a text keeps all of that text.
  if (number !== undefined) ipv6Numbers.set(Buffer.from(text).toString(), number);
  return number;
}

function wellFormedJson(value: object): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\ud')) return json;
  return json.replace(ESCAPE, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}

/** False if the value does not fit the place. */
function put(place: Place, row: number, value: FieldValue): boolean {
  const { column, address } = place;
  if (column.type === 'integer') {
    if (typeof value !== 'number' || !Number.isSafeInteger(value) || value < 0) return false;
    column.putInteger(row, value);
    return true;
  }
  if (typeof value !== 'string') return false;
  if (address) {
    const number = addressNumber(value);
    if (number === undefined) return false;
    address.putWide(row, number);
    place.lastAddress = value;
  }
  column.putText(row, value);
  return true;
}

/** Events on their way to a store, as Parquet: it is quicker than CSV both to write and to load. */
export class StagedRows {
  private rows = 0;
  private readonly places = new Map<string, Place>(
    STAGED_FIELDS.map((field) => [field, placeOf(field)]),
  );
  private readonly addressPlaces = [...this.places.values()].filter(({ address }) => address);
  private readonly position = new Column('position', 'integer');
  private readonly original = new Column('event.original', 'text');
  private readonly ownFields = new Column('own_fields', 'text');
  private readonly hasMisfits = new Column('has_misfits', 'integer');
  private readonly observables = new Column('observables', 'text');
  private readonly columns = [
    ...[...this.places.values()].flatMap(({ column, address }) => [column, address ?? []].flat()),
    this.position,
    this.original,
    this.ownFields,
    this.hasMisfits,
    this.observables,
  ];

  get bytes(): number {
    return this.columns.reduce((sum, { length }) => sum + length, 0);
  }

  add(event: ParsedEvent, position: number): void {
    const { fields, derived, original } = event;
    const own = event.originalIsFlatJson && !original.includes('\\u') ? undefined : {};
    if (derived) this.placeFields(derived, own);
    const hasMisfits = (own !== undefined || !derived) && this.placeFields(fields, own);
    let observables: string | undefined;
    for (const value of event.observables ?? observablesOf(fields)) {
      if (this.isInAddressColumn(value)) continue;
      observables = observables === undefined ? value : observables + OBSERVABLE_SEPARATOR + value;
    }

    const row = this.rows++;
    this.position.putInteger(row, position);
    this.original.putText(row, original);
    if (own) this.ownFields.putText(row, wellFormedJson(own));
    this.hasMisfits.putInteger(row, hasMisfits ? 1 : 0);
    if (observables !== undefined) this.observables.putText(row, observables);
  }

  /** The parts of a file, good until the next `add`. It always has `observables`, if only nulls. */
  take(): Buffer[] {
    const used = this.columns.filter((column) => column.length > 0 || column === this.observables);
    const parts = takeParquetFile(used, this.rows);
    this.rows = 0;
    return parts;
  }

  private isInAddressColumn(value: string): boolean {
    for (const { column, lastAddress } of this.addressPlaces)
      if (column.lastRow === this.rows && lastAddress === value) return true;
    return false;
  }

  /** Fills the columns of the catalogue's fields, and `own` with the rest. True if some did not fit. */
  private placeFields(fields: EventFields, own: Record<string, FieldValue> | undefined): boolean {
    const row = this.rows;
    let hasMisfits = false;
    for (const name in fields) {
      const value = fields[name];
      if (value === undefined) continue;
      const place = this.places.get(name);
      if (place !== undefined) {
        if (value === null || place.column.lastRow === row || put(place, row, value)) continue;
        hasMisfits = true;
      }
      if (own) own[name] = value;
    }
    return hasMisfits;
  }
}
