import { expect, it } from 'vitest';
import { formatBytes, formatCount, formatPercent } from './numbers';
import { defang } from './text';
import { DAY, formatAgo, HOUR, MINUTE } from './time';

it.each([
  [59_000, 'Just now'],
  [MINUTE, '1 min ago'],
  [59 * MINUTE, '59 min ago'],
  [HOUR, '1 hour ago'],
  [3 * DAY, '3 days ago'],
  [-2 * HOUR, 'in 2 hours'],
])('says that %i ms ago is "%s"', (elapsed, text) => {
  expect(formatAgo(new Date(0).toISOString(), new Date(elapsed))).toBe(text);
});

it('never rounds an imperfect uptime up to 100%', () => {
  expect([99.999, 99.9, 57.3, 100].map(formatPercent)).toEqual([
    '99.99%',
    '99.9%',
    '57.3%',
    '100%',
  ]);
});

it('writes counts and sizes for people', () => {
  expect([999, 1_234_567].map(formatCount)).toEqual(['999', '1,234,567']);
  expect([0, 999, 1500, 2e9].map(formatBytes)).toEqual(['0 B', '999 B', '1.5 kB', '2 GB']);
});

it('defangs the scheme and host, and leaves the path', () => {
  expect(defang('https://bad.example.com/a.exe')).toBe('hxxps://bad[.]example[.]com/a.exe');
  expect(defang('ann@example.org')).toBe('ann[@]example[.]org');
});
