import { strictestTlp, TLP_LEVELS, type Tlp } from '@parapet/core';
import { z } from 'zod';

// Publishers bend their formats, and one odd field must not cost the record. What does not fit
// counts as not said.

const EPOCH_SECONDS = /^\d{9,10}$/;
const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

export function lenient<T>(read: (value: unknown) => T): z.ZodType<T> {
  return z.unknown().optional().transform(read);
}

function textOf(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' ? value.trim() || undefined : undefined;
}

/** A time that names no zone is in UTC, as STIX and MISP both have it. */
function timeOf(value: unknown): string | undefined {
  const written = textOf(value) ?? '';
  if (EPOCH_SECONDS.test(written)) return new Date(Number(written) * 1000).toISOString();
  const [, day, clock = '00:00', zone = 'Z'] = ISO_TIME.exec(written) ?? [];
  const instant = day === undefined ? NaN : Date.parse(`${day}T${clock}${zone}`);
  // Exporters write the epoch, or the year 1, for "not known".
  return instant > 0 && instant < Date.UTC(10_000) ? new Date(instant).toISOString() : undefined;
}

export const text = lenient(textOf);
export const texts = lenient((value) => [value].flat().flatMap((one) => textOf(one) ?? []));
export const time = lenient(timeOf);
export const flag = lenient((value) => {
  const written = typeof value === 'boolean' ? String(value) : textOf(value);
  return written === undefined ? undefined : /^(?:true|1)$/i.test(written);
});
/** From 0 to 100, as a share. */
export const percentage = lenient((value) => {
  const number = Number(textOf(value));
  return number >= 0 && number <= 100 ? number / 100 : undefined;
});

/** The members that fit. A single one stands for a list of one. */
export function listOf<T>(schema: z.ZodType<T>): z.ZodType<T[]> {
  return lenient((value) =>
    [value ?? []].flat().flatMap((one) => schema.safeParse(one).data ?? []),
  );
}

/** Of `TLP:AMBER+STRICT`, `tlp:white` and the like. */
export function tlpNamed(name: string | undefined): Tlp | undefined {
  const [, colour, strict] = /^tlp[:_ -] ?([a-z]+)([+_ -]strict)?$/i.exec(name ?? '') ?? [];
  const level = `${colour?.toLowerCase().replace('white', 'clear')}${strict ? '+strict' : ''}`;
  return TLP_LEVELS.find((known) => known === level);
}

/** The strictest marking that a text names. */
export function tlpMentioned(prose: string): Tlp | undefined {
  return (
    strictestTlp(prose.match(/\btlp[:_ -] ?[a-z]+(?:[+_ -]strict\b)?/gi)?.map(tlpNamed) ?? []) ??
    undefined
  );
}

export function countryCode(written: string | undefined): string | undefined {
  return written && /^[a-z]{2}$/i.test(written) ? written.toUpperCase() : undefined;
}

export function isWebLink(written: string | undefined): written is string {
  return /^https?:\/\/\S+$/i.test(written ?? '');
}

/** Each once, and nothing for none. */
export function distinct(values: readonly (string | undefined)[]): string[] | undefined {
  const kept = new Set(values.filter((value) => value !== undefined));
  return kept.size > 0 ? [...kept] : undefined;
}
