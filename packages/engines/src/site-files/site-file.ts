import type {
  MaintenanceSettings,
  NewChannel,
  SiteFileFormat,
  StatusPageSettings,
  WebsiteChanges,
} from '@parapet/core';

/** One thing that a file describes. Its texts never quote a value that may be a secret. */
export interface Entry<Settings> {
  name: string;
  line?: number;
  /** Null when it cannot be taken; the notes then say why. */
  settings: Settings | null;
  notes: string[];
}

/** Its settings are only those that the file speaks of. */
export interface SiteEntry extends Entry<WebsiteChanges> {
  /** Parapet made up its name, so it is the same as any site with its address. */
  unnamed?: boolean;
  /** It must be finished by hand, and a later import must not undo that. */
  unfinished?: boolean;
}

/** All the sites of a name, or those of them with an address. */
export type SiteReference = string | { name: string; url: string };

/** To those that could be read. */
export const referencesTo = (sites: readonly SiteEntry[]): SiteReference[] =>
  sites.flatMap(({ name, settings }) => (settings ? { name, url: settings.url ?? '' } : []));

export type WindowSettings = Omit<MaintenanceSettings, 'websiteIds'> & {
  websites: SiteReference[];
};

export type PageSettings = Pick<StatusPageSettings, 'name' | 'title' | 'description' | 'notice'> & {
  groups: { name: string; websites: SiteReference[] }[];
};

export interface SiteFile {
  format: SiteFileFormat;
  sites: SiteEntry[];
  windows: Entry<WindowSettings>[];
  channels: Entry<NewChannel>[];
  statusPages?: Entry<PageSettings>[];
  warnings: string[];
}
