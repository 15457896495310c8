import { DAY, LAST_DAY_OF_MONTH, MINUTE, WEEKDAYS, type MaintenanceSettings } from '@parapet/core';
import { wallClock, type WallClock } from '@parapet/engines';

/** In epoch milliseconds. */
export interface Opening {
  from: number;
  to: number;
}

// The 31st is at most two months away; this is well beyond.
const LONGEST_WAIT = 100 * DAY;
const clocks = new Map<string, WallClock>();

function clockOf(zone: string): WallClock {
  const clock = clocks.get(zone) ?? wallClock(zone);
  clocks.set(zone, clock);
  return clock;
}

/** `day` is the midnight of a local date, counted as if it were UTC. */
function opensOn({ repeat, weekdays, daysOfMonth }: MaintenanceSettings, day: number): boolean {
  const date = new Date(day);
  if (repeat === 'weekly') return weekdays.some((name) => name === WEEKDAYS[date.getUTCDay()]);
  if (repeat !== 'monthly') return true;
  const isLast = new Date(day + DAY).getUTCDate() === 1;
  return (
    daysOfMonth.includes(date.getUTCDate()) || (isLast && daysOfMonth.includes(LAST_DAY_OF_MONTH))
  );
}

/**
 * The first opening that ends after `time`. A window opens once on each of its days: a start that
 * the clocks skip comes an hour later, and one that they repeat comes the first time.
 */
export function nextOpening(window: MaintenanceSettings, time: number): Opening | null {
  const length = window.durationMinutes * MINUTE;
  const timeOfDay = Date.parse(`1970-01-01T${window.time}Z`);
  const earliest = Math.floor((time - length) / DAY - 2) * DAY;
  const first = Math.max(earliest, window.date ? Date.parse(window.date) : earliest);
  const lastDate = window.repeat === 'never' ? window.date : window.until;
  const last = Math.min(first + LONGEST_WAIT, lastDate ? Date.parse(lastDate) : Infinity);

  for (let day = first; day <= last; day += DAY) {
    const from = opensOn(window, day) && clockOf(window.timeZone)(day + timeOfDay);
    if (from !== false && from + length > time) return { from, to: from + length };
  }
  return null;
}
