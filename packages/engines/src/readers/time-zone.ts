import { DAY, HOUR, MINUTE } from '@parapet/core';

/** Takes a wall-clock time, counted as if it were UTC, to the instant that it names. */
export type WallClock = (milliseconds: number) => number;

const FIXED_OFFSET = /^(?:Z|UTC?|GMT)?(?:([+-])([01]?\d|2[0-3])(?::?([0-5]\d))?(?::(\d\d))?)?$/i;
// No zone changes its offset at a finer step.
const OFFSET_STEP = 15 * MINUTE;

/** In milliseconds, from `Z`, `UTC`, `+02:00`, `-0730` and the like. */
export function fixedOffset(text: string): number | undefined {
  const match = text === '' ? null : FIXED_OFFSET.exec(text);
  if (!match) return undefined;
  const [, sign, hours = 0, minutes = 0] = match;
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

function zoneFormat(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
}

export function isTimeZone(zone: string): boolean {
  return fixedOffset(zone) !== undefined || zoneFormat(zone) !== undefined;
}

/** When clocks change, a time that comes twice or not at all takes the offset from before. */
export function wallClock(zone: string): WallClock {
  const fixed = fixedOffset(zone);
  if (fixed !== undefined) return (wall) => wall - fixed;
  const format = zoneFormat(zone);
  if (!format) throw new Error(`"${zone}" is not a time zone.`);

  const offsetAt = (instant: number): number =>
    fixedOffset(format.formatToParts(instant).at(-1)?.value ?? '') ?? 0;
  const known = new Map<number, number>();
  return (wall) => {
    const step = Math.floor(wall / OFFSET_STEP);
    let offset = known.get(step);
    if (offset === undefined) {
      const [before, after] = [offsetAt(wall - DAY), offsetAt(wall + DAY)];
      offset = [before, after].find((guess) => offsetAt(wall - guess) === guess) ?? before;
      known.set(step, offset);
    }
    return wall - offset;
  };
}
