import { DAY, HOUR, MINUTE, pluralise, SECOND, type FieldValue } from '@parapet/core';
import type { EventFields, ReadContext } from './reader';
import { fixedOffset, wallClock, type WallClock } from './time-zone';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const NORMAL_TIME = /^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?Z$/;
const CLOCK = String.raw`(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(\S+)?`;
const YEAR_FIRST = new RegExp(String.raw`^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[Tt ]${CLOCK})?$`);
// Access logs (10/Oct/2025:13:55:36 -0700) and mail (Fri, 10 Oct 2025 13:55:36 GMT).
const DAY_FIRST = new RegExp(
  String.raw`^(?:\w{3}, )?(\d\d?)[/ -]([A-Za-z]{3})[/ -](\d{4})[: ]${CLOCK}$`,
);
// A shorter number would be before 1973, and is far likelier a duration.
const EPOCH = /^(\d{9,19})(?:\.(\d+))?$/;
const DIGITS_OF_SECONDS = 10;

const twoDigits = (number: number): string => `${number < 10 ? '0' : ''}${Math.floor(number)}`;

/** By hand, since `toISOString` costs as much as all the rest of reading a time. */
function clockOf(sinceMidnight: number): string {
  const [minutes, seconds] = [(sinceMidnight % HOUR) / MINUTE, (sinceMidnight % MINUTE) / SECOND];
  return `${twoDigits(sinceMidnight / HOUR)}:${twoDigits(minutes)}:${twoDigits(seconds)}`;
}

/** Reads the times of one file, in order, keeping their microseconds. */
export class TimeReader {
  private readonly instantOf: WallClock;
  private validDay = '-';
  private day = NaN;
  private written: { text?: string; time?: string } = {};
  private previous: string | undefined;
  private inferred = { count: 0, firstLine: 0 };
  private assumedZone = false;

  constructor(private readonly context: ReadContext) {
    this.instantOf = wallClock(context.zone);
  }

  /** ISO 8601 in UTC. Dates that could be either day or month first are not guessed at. */
  read(value: FieldValue | undefined): string | undefined {
    if (typeof value === 'number') return this.readEpoch(String(value));
    if (typeof value !== 'string') return undefined;
    if (value.startsWith(this.validDay) && NORMAL_TIME.test(value)) return value;
    // A busy log has many records to the second.
    if (value !== this.written.text) this.written = { text: value, time: this.parse(value.trim()) };
    return this.written.time;
  }

  /** A record with no time takes that of the one before it, and is marked. */
  stamp(fields: EventFields, time: string | undefined, line: number): void {
    fields['@timestamp'] = time ?? this.previous ?? this.context.now.toISOString();
    if (time !== undefined) {
      this.previous = time;
      return;
    }
    fields['event.timestamp_inferred'] = true;
    this.inferred = { count: this.inferred.count + 1, firstLine: this.inferred.firstLine || line };
  }

  /** Says what had to be assumed. */
  finish(): void {
    const { report, zone } = this.context;
    if (this.assumedZone) report.assumed.zone = zone;
    if (this.assumedZone && zone === 'UTC') {
      report.warn('Times that name no zone were read as UTC. The option --tz gives another.');
    }
    if (this.inferred.count > 0) {
      report.warn(
        `${pluralise(this.inferred.count, 'record has', 'records have')} no readable time, the ` +
          `first on line ${this.inferred.firstLine}. The time was inferred: that of the record ` +
          'before, or else that of the import.',
      );
    }
  }

  private parse(text: string): string | undefined {
    const match = YEAR_FIRST.exec(text);
    if (match) return this.compose(Number(match[1]), Number(match[2]), Number(match[3]), match);
    const named = DAY_FIRST.exec(text);
    if (!named) return this.readEpoch(text);
    const month = MONTHS.indexOf(named[2]?.toLowerCase() ?? '') + 1;
    return this.compose(Number(named[3]), month, Number(named[1]), named);
  }

  /** Seconds, milliseconds, microseconds or nanoseconds, told apart by their length. */
  private readEpoch(text: string): string | undefined {
    const [, whole, fraction = ''] = EPOCH.exec(text) ?? [];
    if (whole === undefined) return undefined;
    const seconds = whole.length - 3 * Math.ceil((whole.length - DIGITS_OF_SECONDS) / 3);
    return this.format(Number(whole.slice(0, seconds)) * 1000, whole.slice(seconds) + fraction);
  }

  private compose(year: number, month: number, day: number, match: string[]): string | undefined {
    const [, , , , hour = 0, minute = 0, second = 0, fraction = '', zone] = match;
    if (year < 1000 || year > 9998 || month < 1 || month > 12) return undefined;
    if (Number(hour) > 23 || Number(minute) > 59 || Number(second) > 60) return undefined;
    if (day < 1 || Date.UTC(year, month - 1, day) >= Date.UTC(year, month)) return undefined;
    const wall = Date.UTC(year, month - 1, day, Number(hour), Number(minute), Number(second));
    if (zone === undefined) {
      this.assumedZone = true;
      return this.format(this.instantOf(wall), fraction);
    }
    const offset = fixedOffset(zone);
    return offset === undefined ? undefined : this.format(wall - offset, fraction);
  }

  private format(instant: number, fraction: string): string {
    const day = Math.floor(instant / DAY);
    if (day !== this.day) {
      this.day = day;
      this.validDay = new Date(instant).toISOString().slice(0, 10);
    }
    return `${this.validDay}T${clockOf(instant - day * DAY)}${fraction ? `.${fraction.slice(0, 6)}` : ''}Z`;
  }
}
