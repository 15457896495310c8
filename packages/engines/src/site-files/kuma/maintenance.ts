import { LAST_DAY_OF_MONTH, MINUTE, WEEKDAYS } from '@parapet/core';
import { isTimeZone, wallClock } from '../../readers/time-zone';
import { isOff, jsonIn, listOf, textOf, type Fields } from '../loose';

const DAY_MINUTES = 24 * 60;
const SIMPLE_CRON = /^(\d+) (\d+) (?:\*|([\d,L]+)) \* (?:\*|([\d,-]+))$/;

const dayOf = (value: unknown): string | null => textOf(value).slice(0, 10) || null;
const asIfUtc = (value: unknown): number => Date.parse(`${textOf(value).replace(' ', 'T')}Z`);
const minuteOf = (time: unknown): number => asIfUtc(`1970-01-01 ${textOf(time)}`) / MINUTE;

const weekly = (days: unknown[]): Fields => ({
  repeat: 'weekly',
  weekdays: [...new Set(days.map((day) => WEEKDAYS[Number(day) % 7]))],
});

function monthly(days: unknown[]): Fields | string {
  const daysOfMonth = days.map((day) =>
    day === 'lastDay1' || day === 'L' ? LAST_DAY_OF_MONTH : Number(day),
  );
  return daysOfMonth.some(Number.isNaN)
    ? 'Of the days counted from the end of a month, Parapet has only the last'
    : { repeat: 'monthly', daysOfMonth };
}

function fromCron(row: Fields): Fields | string {
  const [, minute, hour, days, weekdays] = SIMPLE_CRON.exec(textOf(row.cron).trim()) ?? [];
  if (!minute || !hour || (days && weekdays))
    return 'Its cron expression is more than a time of day, daily, weekly or monthly';
  const isListed = (day: number): boolean =>
    (weekdays ?? '').split(',').some((part) => {
      const [from = NaN, to = from] = part.split('-').map(Number);
      return day >= from && day <= to;
    });
  const repeat = days
    ? monthly(days.split(','))
    : weekdays
      ? weekly([0, 1, 2, 3, 4, 5, 6, 7].filter(isListed))
      : { repeat: 'daily' };
  if (typeof repeat === 'string') return repeat;
  const time = `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  return { ...repeat, time, durationMinutes: Math.ceil(Number(row.duration) / 60) };
}

function once({ startdate, enddate }: Fields, zone: string): Fields | string {
  const times = [startdate, enddate].map(asIfUtc);
  if (times.some(Number.isNaN)) return 'Its start or its end cannot be read';
  const [from = 0, to = 0] = isTimeZone(zone) ? times.map(wallClock(zone)) : times;
  return {
    until: null,
    time: textOf(startdate).slice(11, 16),
    durationMinutes: Math.ceil((to - from) / MINUTE),
  };
}

function byStrategy(row: Fields, zone: string): Fields | string {
  switch (row.strategy) {
    case 'single':
      return once(row, zone);
    case 'cron':
      return fromCron(row);
    case 'recurring-interval':
      return Number(row.intervalday) === 1
        ? { repeat: 'daily' }
        : 'Parapet has no window that recurs every few days';
    case 'recurring-weekday':
      return weekly(listOf(jsonIn(row.weekdays)));
    case 'recurring-day-of-month':
      return monthly(listOf(jsonIn(row.daysofmonth)));
    default:
      return 'It is switched on and off by hand. In Parapet, pause its websites';
  }
}

/** A window's fields, or why it has no counterpart. */
export function kumaSchedule(row: Fields, timeZone: string): Fields | string {
  const schedule = byStrategy(row, timeZone);
  if (typeof schedule === 'string') return schedule;
  return {
    enabled: !isOff(row.active),
    timeZone,
    date: dayOf(row.startdate),
    until: dayOf(row.enddate),
    time: textOf(row.starttime).slice(0, 5),
    durationMinutes: (minuteOf(row.endtime) - minuteOf(row.starttime) + DAY_MINUTES) % DAY_MINUTES,
    ...schedule,
  };
}
