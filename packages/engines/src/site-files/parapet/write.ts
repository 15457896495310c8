import { isDeepStrictEqual } from 'node:util';
import {
  HIDDEN,
  monitorTypeOf,
  WEBSITE_DEFAULTS,
  websiteSettingsSchema,
  type WebsiteSettings,
} from '@parapet/core';
import { stringify } from 'yaml';
import type { Fields } from '../loose';
import type { WindowSettings } from '../site-file';
import { WINDOW_KEYS } from './read';

const SITE_KEYS = [...new Set(['name', ...Object.keys(websiteSettingsSchema.shape)])];
const WINDOW_DEFAULTS = {
  enabled: true,
  repeat: 'never',
  date: null,
  until: null,
  weekdays: [],
  daysOfMonth: [],
  everyWebsite: false,
  websites: [],
  tags: [],
};
const HEADING = `# For \`parapet site apply\`. What is left out has its default.
# "${HIDDEN}" keeps a stored secret; \`!env NAME\` in its place takes one from your environment.
`;

function entryText(settings: object, keys: string[], defaults: Fields): string {
  const given = keys
    .map((key) => [key, (settings as Fields)[key]] as const)
    .filter(([key, value]) => !isDeepStrictEqual(value, defaults[key]));
  // Written under a key, so that the library indents it.
  const text = stringify(
    { list: [Object.fromEntries(given)] },
    { lineWidth: 0, aliasDuplicateObjects: false, doubleQuotedAsJSON: true },
  );
  return text.slice(text.indexOf('\n') + 1);
}

export const siteText = (site: WebsiteSettings): string =>
  entryText(site, SITE_KEYS, { ...WEBSITE_DEFAULTS, type: monitorTypeOf(site.url) });

export const windowText = (window: WindowSettings): string =>
  entryText(window, WINDOW_KEYS, WINDOW_DEFAULTS);

/** Sorted as text, which begins with the name, so the order depends on nothing but the settings. */
export function siteFileOf(siteTexts: string[], windowTexts: string[]): string {
  const sites =
    siteTexts.length > 0 ? `websites:\n${siteTexts.toSorted().join('')}` : 'websites: []\n';
  const windows =
    windowTexts.length > 0 ? `maintenanceWindows:\n${windowTexts.toSorted().join('')}` : '';
  return HEADING + sites + windows;
}
