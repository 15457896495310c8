import { formatCount, MAX_SITES_AT_ONCE } from '@parapet/core';
import { DamagedFile } from '../text/read-report';

// Another product's file is taken as it comes: any value may be missing or of another type.

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string =>
  ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : '';

export const isOn = (value: unknown): boolean => /^(true|yes|y|on|1)$/i.test(textOf(value));

export const isOff = (value: unknown): boolean => /^(false|no|n|off|0)$/i.test(textOf(value));

export const textsOf = (value: unknown): Record<string, string> =>
  Object.fromEntries(Object.entries(fieldsOf(value)).map(([key, one]) => [key, textOf(one)]));

/** What a text holds as JSON, or undefined. Anything else is taken as parsed already. */
export function jsonIn(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

export const asLine = (value: unknown, maxLength: number): string =>
  textOf(value)
    .replace(/\p{Cc}+/gu, ' ')
    .trim()
    .slice(0, maxLength)
    .replace(/\p{Cs}/gu, '')
    .trim();

const SECONDS = { ms: 0.001, s: 1, m: 60, h: 3600 };

/** Of a duration as Go spells it, such as `1h30m`. NaN for anything else. */
export function secondsIn(duration: unknown): number {
  const text = textOf(duration).trim();
  if (!/^(\d+(\.\d+)?(ms|s|m|h)){1,4}$/.test(text)) return NaN;
  return [...text.matchAll(/([\d.]+)(ms|s|m|h)/g)].reduce(
    (sum, [, amount, unit]) => sum + Number(amount) * SECONDS[unit as keyof typeof SECONDS],
    0,
  );
}

export function withinLimit<Item>(monitors: Item[]): Item[] {
  if (monitors.length <= MAX_SITES_AT_ONCE) return monitors;
  throw new DamagedFile(`A file may hold at most ${formatCount(MAX_SITES_AT_ONCE)} websites`);
}
