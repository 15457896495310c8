import { stripVTControlCharacters } from 'node:util';
import type { TimeReader } from '../times';
import type { DayOfYear, Years } from './years';

const MONTH_NAMES = 'Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec';
const MONTHS = new Map(MONTH_NAMES.split('|').map((name, index) => [name, index + 1]));

export const CLOCK = String.raw`\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?`;
const ZONE = String.raw`(?:Z| ?(?:UTC|GMT)?[+-]\d\d:?\d\d|[+-]\d\d| UTC| GMT)(?![\w:]\w)`;
const YEAR = String.raw`(?:19|20)\d\d`;

/** Patterns without groups, for finding a time in a line. */
export const YEAR_FIRST = String.raw`${YEAR}[-/.]\d\d[-/.]\d\d(?:T| {1,2})${CLOCK}(?:${ZONE})?`;
export const DAY_FIRST = String.raw`\d\d?[/ -](?:${MONTH_NAMES})[/ -]${YEAR}[: ]${CLOCK}(?:${ZONE})?`;
export const MONTH_FIRST =
  String.raw`(?:${YEAR} )?(?:${MONTH_NAMES}) {1,2}\d\d?,? (?:${YEAR},? )?${CLOCK}` +
  String.raw`(?: [AP]M\b)?(?:${ZONE})?(?: ${YEAR}(?![\w.-]))?`;

const MONTH_FIRST_PARTS = new RegExp(
  String.raw`^(?:(\d{4}) )?([A-Z][a-z]{2}) +(\d\d?),? (?:(\d{4}),? )?(${CLOCK}(?: [AP]M)?.*?)(?: (\d{4}))?$`,
);
const TWELVE_HOURS = /^(\d\d?)(\S+) ([AP])M/;

// oxlint-disable-next-line no-control-regex
const DRESSED = /^.{0,40}[\x1b\xa0]/;

/** Output that was saved from a terminal has colours, and from a web page no-break spaces. */
export function undressed(line: string): string {
  return DRESSED.test(line) ? stripVTControlCharacters(line).replaceAll('\xa0', ' ') : line;
}

/** A date whose parts are known, but perhaps not its year. The clock may end in a zone. */
export interface SplitStamp extends DayOfYear {
  year?: number;
  clock: string;
}

/** `Jan  5 10:00:00`, with or without a year before, between or after. */
export function splitMonthFirst(text: string): SplitStamp | undefined {
  const [, before, name = '', day, between, clock = '', after] = MONTH_FIRST_PARTS.exec(text) ?? [];
  const month = MONTHS.get(name);
  if (month === undefined) return undefined;
  const year = before ?? between ?? after;
  return { year: year === undefined ? undefined : Number(year), month, day: Number(day), clock };
}

function onTwentyFourHours(clock: string): string {
  if (!clock.includes('M')) return clock;
  return clock.replace(
    TWELVE_HOURS,
    (_, hour: string, rest: string, half: string) =>
      `${(Number(hour) % 12) + (half === 'P' ? 12 : 0)}${rest}`,
  );
}

/** Reads the times of text logs, which may lack a year. */
export class Stamps {
  /** Lines of one second share their stamp. */
  private last: { text: string; time: string | undefined } = { text: '', time: undefined };

  constructor(
    readonly times: TimeReader,
    private readonly years: Years,
  ) {}

  read(text: string): string | undefined {
    if (text === this.last.text) return this.last.time;
    const split = splitMonthFirst(text);
    const time = split ? this.join(split) : this.times.read(text);
    this.last = { text, time };
    return time;
  }

  join(split: SplitStamp): string | undefined {
    const { year = this.years.of(split), month, day, clock } = split;
    return this.times.read(`${year}-${month}-${day} ${onTwentyFourHours(clock)}`);
  }

  finish(): void {
    this.years.finish?.();
    this.times.finish();
  }
}
