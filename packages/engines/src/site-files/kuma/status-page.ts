import { MAX_GROUPS_ON_PAGE, MAX_SITES_ON_PAGE } from '@parapet/core';
import { asLine, isOn, textOf, type Fields } from '../loose';
import { referencesTo, type Entry, type PageSettings, type SiteEntry } from '../site-file';

export interface KumaPage {
  row: Fields;
  /** In the order of the page, each with its monitors. */
  groups: { name: unknown; sites: SiteEntry[] }[];
  incidents: Fields[];
}

const asProse = (value: unknown, maxLength: number): string =>
  asLine(value, maxLength) &&
  textOf(value)
    .split(/\r?\n/)
    .map((line) => asLine(line, maxLength))
    .join('\n')
    .slice(0, maxLength)
    .replace(/\p{Cs}$/u, '')
    .trim();

const nameOf = (slug: unknown): string =>
  asLine(slug, 63)
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean)
    .join('-') || 'status';

export function kumaStatusPage({ row, groups, incidents }: KumaPage): Entry<PageSettings> {
  const name = nameOf(row.slug);
  const title = asLine(row.title, 100) || name;
  const skipped = (why: string): Entry<PageSettings> => ({
    name: title,
    settings: null,
    notes: [why],
  });
  const shown = groups
    .map((group) => ({ name: asLine(group.name, 100), websites: referencesTo(group.sites) }))
    .filter(({ websites }) => websites.length > 0);
  if (shown.length === 0) return skipped('It shows no imported monitor');
  const count = shown.reduce((sum, { websites }) => sum + websites.length, 0);
  if (shown.length > MAX_GROUPS_ON_PAGE || count > MAX_SITES_ON_PAGE)
    return skipped(
      `A status page shows at most ${MAX_SITES_ON_PAGE} websites in ${MAX_GROUPS_ON_PAGE} groups`,
    );

  const pinned = incidents
    .filter(({ pin, active }) => isOn(pin) && isOn(active))
    .map((incident) => `${textOf(incident.title)}\n${textOf(incident.content)}`);
  const description = asProse(row.description, 1000);
  const notice = asProse(pinned.join('\n\n'), 2000);
  return {
    name: title,
    settings: { name, title, description, notice, groups: shown },
    notes: [
      `Look it over, then publish it as /status/${name}. Its logo, footer and styles are left out`,
    ],
  };
}
