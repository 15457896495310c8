import { maintenanceSettingsSchema } from '@parapet/core';
import { expect, it } from 'vitest';
import { nextOpening } from './openings';

function starts(settings, from: string, count: number): string[] {
  const base = {
    name: 'Work',
    timeZone: 'Europe/Berlin',
    repeat: 'daily',
    time: '02:30',
    durationMinutes: 20,
    everyWebsite: true,
  };
  const window = maintenanceSettingsSchema.parse({ ...base, ...settings });
  const found = [];
  for (
    let next = nextOpening(window, Date.parse(from));
    next && found.length < count;
    next = nextOpening(window, next.to)
  )
    found.push(new Date(next.from).toISOString().slice(0, 16));
  return found;
}

it.each([
  [
    'a skipped hour, an hour later',
    {},
    '2027-03-27T00:00Z',
    ['2027-03-27T01:30', '2027-03-28T01:30', '2027-03-29T00:30'],
  ],
  [
    'a repeated hour, the first time',
    {},
    '2027-10-30T00:00Z',
    ['2027-10-30T00:30', '2027-10-31T00:30', '2027-11-01T01:30'],
  ],
  [
    'a night that began the day before',
    { repeat: 'weekly', weekdays: ['sat'], time: '23:00', durationMinutes: 180 },
    '2027-01-03T00:30Z',
    ['2027-01-02T22:00', '2027-01-09T22:00', '2027-01-16T22:00'],
  ],
  [
    "the zone's weekday, not UTC's",
    { repeat: 'weekly', weekdays: ['mon'], timeZone: 'Pacific/Auckland' },
    '2027-01-01T00:00Z',
    ['2027-01-03T13:30', '2027-01-10T13:30', '2027-01-17T13:30'],
  ],
  [
    'the months that have a 31st',
    { repeat: 'monthly', daysOfMonth: [31], timeZone: 'UTC' },
    '2027-01-01T00:00Z',
    ['2027-01-31T02:30', '2027-03-31T02:30', '2027-05-31T02:30'],
  ],
  [
    'the last of the month',
    { repeat: 'monthly', daysOfMonth: [-1], timeZone: 'UTC' },
    '2028-02-01T00:00Z',
    ['2028-02-29T02:30', '2028-03-31T02:30', '2028-04-30T02:30'],
  ],
  [
    'the days between two dates',
    { date: '2029-01-01', until: '2029-01-02' },
    '2027-01-01T00:00Z',
    ['2029-01-01T01:30', '2029-01-02T01:30'],
  ],
  ['one date', { repeat: 'never', date: '2027-07-01' }, '2027-01-01T00:00Z', ['2027-07-01T00:30']],
])('opens once on %s', (_, settings, from, expected) => {
  expect(starts(settings, from, 3)).toEqual(expected);
});
