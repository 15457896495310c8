import { maintenanceSettingsSchema } from '@parapet/core';
import type { ZodError } from 'zod';
import { asLine, type Fields } from './loose';
import {
  referencesTo,
  type Entry,
  type SiteEntry,
  type SiteReference,
  type WindowSettings,
} from './site-file';

export function parseWindow(fields: Fields, websites: SiteReference[]): WindowSettings | ZodError {
  // Only the server knows the ids, but the schema must see that the window covers something.
  const websiteIds = websites.length > 0 ? [''] : [];
  const { data, error } = maintenanceSettingsSchema.safeParse({ ...fields, websiteIds });
  if (error) return error;
  const { websiteIds: _, ...settings } = data;
  return { ...settings, websites };
}

/** Of another product. `schedule` is its fields, or why it has no counterpart. */
export function windowEntry(
  title: unknown,
  schedule: Fields | string,
  covered: SiteEntry[] | 'all',
): Entry<WindowSettings> {
  const name = asLine(title, 200) || 'Maintenance';
  const skipped = (...notes: string[]): Entry<WindowSettings> => ({ name, settings: null, notes });
  if (typeof schedule === 'string') return skipped(schedule);
  const everyWebsite = covered === 'all';
  const websites = everyWebsite ? [] : referencesTo(covered);
  if (!everyWebsite && websites.length === 0) return skipped('It covers no imported monitor');
  const parsed = parseWindow({ ...schedule, name, everyWebsite }, websites);
  return 'issues' in parsed
    ? skipped(...parsed.issues.map(({ message }) => message))
    : { name, settings: parsed, notes: [] };
}
