import { DAY, HOUR, MINUTE, SECOND } from '../format/time';
import { QueryError } from './query-error';

const CLOCK = '((?:[01]\\d|2[0-3]):[0-5]\\d)(?::([0-5]\\d)(?:\\.(\\d{1,9}))?)?';
const ZONE = '(?:[Zz]|([+-])([01]\\d|2[0-3])(?::?([0-5]\\d))?)';

/**
 * An ISO 8601 date or time, in UTC unless it names a zone. The groups are the date, the minute, the
 * second and its fraction, then the zone's sign, hours and minutes.
 */
export const TIME_SYNTAX = `^(\\d{4}-\\d\\d-\\d\\d)(?:[Tt ]${CLOCK}${ZONE}?)?$`;

const timeSyntax = new RegExp(TIME_SYNTAX);
const AGE = /^(?:now-)?(\d{1,9})([smhdw])$/;
const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };
const EARLIEST = Date.parse('0001-01-01T00:00:00Z');
const LATEST = Date.parse('9999-12-31T23:59:59.999Z');

/** The first and last microsecond that a written time covers, in a form that sorts as text. */
export interface TimeSpan {
  first: string;
  last: string;
}

function spanOf(start: number, length: number, fraction = ''): TimeSpan | undefined {
  const end = start + length - 1;
  if (!(start >= EARLIEST && end <= LATEST)) return undefined;
  const write = (at: number, filler: string): string => {
    const iso = new Date(at).toISOString();
    const digits = fraction.slice(0, 6) || iso.slice(20, 23);
    return `${iso.slice(0, 20)}${digits.padEnd(6, filler)}Z`;
  };
  return { first: write(start, '0'), last: write(end, '9') };
}

/** A date covers its day, `10:15` its minute, `10:15:30` its second. */
export function timeSpan(text: string): TimeSpan | undefined {
  const [, date, minute, second, fraction, sign, hours = 0, minutes = 0] =
    timeSyntax.exec(text) ?? [];
  if (!date) return undefined;
  const written = `${date}T${minute ?? '00:00'}:${second ?? '00'}.000Z`;
  const start = new Date(written);
  // Date takes 30 February for a day in March.
  if (start.toJSON() !== written) return undefined;
  const length = second ? SECOND : minute ? MINUTE : DAY;
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  return spanOf(start.getTime() - offset, length, fraction);
}

/** As `timeSpan`, and also `now` and ages: `24h` or `now-24h`. */
export function timeSpanFrom(text: string, now: Date): TimeSpan | undefined {
  const [, count, unit = ''] = AGE.exec(text === 'now' ? '0s' : text) ?? [];
  if (!count) return timeSpan(text);
  return spanOf(now.getTime() - Number(count) * (UNITS[unit] ?? NaN), 1);
}

export const TIME_EXAMPLES = 'such as 2025-03-01, 2025-03-01T14:30:00Z or 24h';

/** The instant that `since` or `until` names, as an ISO time with microseconds. */
export function parseTimeBound(text: string, now: Date): string {
  const span = timeSpanFrom(text.trim(), now);
  if (!span) throw new QueryError(`"${text}" is not a time or an age, ${TIME_EXAMPLES}`, 0);
  return span.first;
}
