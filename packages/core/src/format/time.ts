import { pluralise } from './numbers';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

function span(milliseconds: number): string {
  if (milliseconds < HOUR) return `${Math.floor(milliseconds / MINUTE)} min`;
  if (milliseconds < DAY) return pluralise(Math.floor(milliseconds / HOUR), 'hour');
  return pluralise(Math.floor(milliseconds / DAY), 'day');
}

export function formatAgo(time: string, now: Date): string {
  const elapsed = now.getTime() - Date.parse(time);
  if (Math.abs(elapsed) < MINUTE) return 'Just now';
  return elapsed > 0 ? `${span(elapsed)} ago` : `in ${span(-elapsed)}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < SECOND) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 2 * MINUTE) return `${Number((milliseconds / SECOND).toFixed(1))} s`;
  return span(milliseconds);
}

const twoDigits = (part: number): string => String(part).padStart(2, '0');

/** In the viewer's zone, which `localZoneName` names. */
export function formatTime(time: string): string {
  const at = new Date(time);
  const date = [at.getFullYear(), at.getMonth() + 1, at.getDate()].map(twoDigits).join('-');
  return `${date} ${[at.getHours(), at.getMinutes(), at.getSeconds()].map(twoDigits).join(':')}`;
}

export function localZoneName(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}
