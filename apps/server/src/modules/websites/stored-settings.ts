import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import {
  CHECK_OPTION_DEFAULTS,
  fieldErrors,
  newWebsiteSchema,
  WEBSITE_DEFAULTS,
  websiteSettingsSchema,
  type CheckOptions,
  type WebsiteChanges,
  type WebsiteSettings,
} from '@parapet/core';
import { InstallKey } from '../../platform/config/install-key';
import { Refusal } from '../../platform/http/refusal';
import { certificatesIn } from '../../platform/outbound/trust';
import { hideSecrets, keepSecrets, type Secrets } from './secrets';
import type { WebsiteRow } from './website.entity';

/** The columns that hold a site's settings. */
export type SettingColumns = Omit<WebsiteSettings, keyof CheckOptions> &
  Pick<WebsiteRow, 'options' | 'secrets'>;

const FIELDS = Object.keys(websiteSettingsSchema.shape) as (keyof WebsiteSettings)[];
const COLUMNS = FIELDS.filter((field) => !(field in CHECK_OPTION_DEFAULTS));

// With every key, and parsed, so that V8 copies it quickly: each check makes a copy.
const BLANK = JSON.parse(JSON.stringify({ name: '', ...WEBSITE_DEFAULTS })) as WebsiteSettings;

const purposeOf = (id: string): string => `website ${id}`;

/** As anyone who may see the site may see them. */
export function shownSettings(site: SettingColumns): WebsiteSettings {
  const settings: Record<string, unknown> = { ...BLANK, ...site.options };
  for (const column of COLUMNS) settings[column] = site[column as keyof SettingColumns];
  return settings as WebsiteSettings;
}

/** Turns a site's settings into columns and back, with its secrets sealed in between. */
@Injectable()
export class StoredSettings {
  constructor(private readonly key: InstallKey) {}

  /** Null when its secrets were sealed with another key. */
  read(site: WebsiteRow): WebsiteSettings | null {
    if (site.secrets === null) return shownSettings(site);
    const text = this.key.unseal(purposeOf(site.id), site.secrets);
    return text === null
      ? null
      : { ...shownSettings(site), ...(JSON.parse(text) as Partial<Secrets>) };
  }

  /** Of a new site, or of `before` after the changes. Refuses settings that do not fit together. */
  columns(id: string, changes: WebsiteChanges, before?: WebsiteRow): SettingColumns {
    const known = before && this.read(before);
    const wanted = {
      ...(before ? shownSettings(before) : { ...WEBSITE_DEFAULTS, name: '' }),
      ...changes,
    };
    const parsed = newWebsiteSchema.safeParse(keepSecrets(wanted, known ?? null));
    if (!parsed.success) throw Refusal.invalid(fieldErrors(parsed.error, 'body'));
    const settings = parsed.data;
    if (changes.caCertificate && certificatesIn(changes.caCertificate).length === 0)
      throw Refusal.invalid({ caCertificate: ['That certificate is damaged, and cannot be read'] });

    const shown = hideSecrets(settings);
    const differing = (
      a: WebsiteSettings,
      b: Partial<WebsiteSettings>,
      fields: (keyof WebsiteSettings)[],
    ): object =>
      Object.fromEntries(
        fields
          .filter((field) => !isDeepStrictEqual(a[field], b[field]))
          .map((field) => [field, a[field]]),
      );
    const options = differing(
      shown,
      CHECK_OPTION_DEFAULTS,
      FIELDS.filter((field) => field in CHECK_OPTION_DEFAULTS),
    );
    const secrets = differing(settings, shown, FIELDS);
    return {
      ...(differing(settings, {}, COLUMNS) as Omit<WebsiteSettings, keyof CheckOptions>),
      options,
      secrets: this.seal(
        id,
        secrets,
        before,
        known && before && differing(known, shownSettings(before), FIELDS),
      ),
    };
  }

  /** Sealing twice gives two texts, so unchanged secrets keep theirs. */
  private seal(
    id: string,
    secrets: object,
    before: WebsiteRow | undefined,
    sealedBefore: object | null | undefined,
  ): string | null {
    if (before && isDeepStrictEqual(secrets, sealedBefore)) return before.secrets;
    return Object.keys(secrets).length > 0
      ? this.key.seal(purposeOf(id), JSON.stringify(secrets))
      : null;
  }
}
