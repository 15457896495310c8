import { addressValue, EVENT_FIELDS, type EventField, type FieldValue } from '@parapet/core';
import { observablesOf, type ParsedEvent } from '@parapet/engines';

// Events travel from a worker to the store as CSV, the quickest thing for both to handle. Control
// characters for delimiter and quote mean that hardly any value needs quoting.
export const DELIMITER = '\x1f';
export const QUOTE = '\x1e';
export const OBSERVABLE_SEPARATOR = ' ';

const NEEDS_QUOTES = new RegExp(`[\r\n${DELIMITER}${QUOTE}]`);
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
const EMPTY_CELLS = [...STAGED_FIELDS, ...ADDRESS_FIELDS].map(() => '');

function cell(text: string): string {
  if (text !== '' && !NEEDS_QUOTES.test(text)) return text;
  return QUOTE + text.replaceAll(QUOTE, QUOTE + QUOTE) + QUOTE;
}

/** `addressValue`, without big integers for the IPv4 addresses that most events have. */
function addressNumber(text: string): string | undefined {
  let total = 0;
  let octet = 0;
  let dots = 0;
  for (let at = 0; at < text.length && octet >= 0; at++) {
    const code = text.charCodeAt(at);
    if (code === DOT) [total, octet, dots] = [total * 256 + octet, 0, dots + 1];
    else octet = code >= ZERO && code <= ZERO + 9 ? octet * 10 + code - ZERO : -1;
    if (octet > 255) octet = -1;
  }
  if (dots === 3 && octet >= 0) return String(MAPPED_IPV4 + total * 256 + octet);
  return addressValue(text)?.toString();
}

function wellFormedJson(value: object): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\ud')) return json;
  return json.replace(ESCAPE, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}

/**
 * One line: the staged fields, the addresses as numbers, the position in the stream, the original,
 * the own fields, whether there are misfits, and the observables.
 */
export function stagedRow(event: ParsedEvent, position: number): string {
  const { fields, original } = event;
  const cells = EMPTY_CELLS.slice();
  const own: Record<string, FieldValue> | undefined =
    event.originalIsFlatJson && !original.includes('\\u') ? undefined : {};
  let hasMisfits = false;

  for (const name in fields) {
    const value = fields[name];
    if (value === undefined) continue;
    const place = PLACES.get(name);
    if (place !== undefined) {
      if (value === null) continue;
      if (typeof value === 'number' && place.type === 'number' && (value | 0) === value) {
        cells[place.index] = String(value);
        continue;
      }
      if (typeof value === 'string' && place.type !== 'number') {
        const number = place.type === 'ip' ? addressNumber(value) : '';
        if (number) cells[place.numberIndex] = number;
        if (number !== undefined) {
          cells[place.index] = cell(value);
          continue;
        }
      }
      hasMisfits = true;
    }
    if (own) own[name] = value;
  }

  const observables = observablesOf(fields).join(OBSERVABLE_SEPARATOR);
  cells.push(
    String(position),
    cell(original),
    own ? wellFormedJson(own) : '',
    hasMisfits ? 't' : 'f',
    observables && cell(observables),
  );
  return `${cells.join(DELIMITER)}\n`;
}
