import type { BackupSchedule } from '@parapet/core';
import { Cron } from 'croner';

const HOURS_APART = { '1h': 1, '6h': 6, '12h': 12, '1d': 24, '7d': 24 };

/** By the zone's own clock, so 03:00 stays 03:00 when the clocks change. */
export function nextBackup({ every, at, timeZone }: BackupSchedule, after: Date): string | null {
  if (every === 'off') return null;
  const [hour = 0, minute = 0] = at.split(':').map(Number);
  const apart = HOURS_APART[every];
  const hours = Array.from({ length: 24 / apart }, (_, step) => (hour % apart) + step * apart);
  const pattern = `${minute} ${hours.join(',')} * * ${every === '7d' ? 'SUN' : '*'}`;
  return new Cron(pattern, { timezone: timeZone }).nextRun(after)?.toISOString() ?? null;
}

export function isNamedZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
