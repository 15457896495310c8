import { describe, expect, it } from 'vitest';
import { parseTimeBound } from './time-span';

const now = new Date('2025-03-10T12:00:00.250Z');

describe('parseTimeBound', () => {
  it.each([
    ['now', '2025-03-10T12:00:00.250000Z'],
    ['90s', '2025-03-10T11:58:30.250000Z'],
    ['15m', '2025-03-10T11:45:00.250000Z'],
    [' 24h ', '2025-03-09T12:00:00.250000Z'],
    ['now-7d', '2025-03-03T12:00:00.250000Z'],
    ['2w', '2025-02-24T12:00:00.250000Z'],
    ['2024-02-29', '2024-02-29T00:00:00.000000Z'],
    ['2025-03-01 14:30', '2025-03-01T14:30:00.000000Z'],
    ['2025-03-01T00:30:00+0530', '2025-02-28T19:00:00.000000Z'],
    ['2025-03-01T23:30:00-03:30', '2025-03-02T03:00:00.000000Z'],
    ['2025-03-01T14:30:00.123456789Z', '2025-03-01T14:30:00.123456Z'],
  ])('reads %j as %s', (text, expected) => {
    expect(parseTimeBound(text, now)).toBe(expected);
  });

  it.each([
    '',
    '24',
    '-1h',
    '999999999w',
    'March 1',
    '2025-02-29',
    '2025-13-01',
    '2025-03-01T24:00',
  ])('refuses %j', (text) => {
    expect(() => parseTimeBound(text, now)).toThrow(`"${text}" is not a time or an age`);
  });
});
