import {
  KEY_PLACEHOLDER,
  SOURCE_DEFAULTS,
  type NewSource,
  type SourceChanges,
} from '@parapet/core';
import { INTEL_READERS } from '@parapet/engines';
import { Refusal } from '../../platform/http/refusal';
import type { Preset } from './source-kinds';
import type { SourceRow } from './source.entity';

export const NEW_SOURCE = {
  ...SOURCE_DEFAULTS,
  format: null,
  username: null,
  sealedKey: null,
  enabled: false,
  confidence: null,
  tlp: null,
  expiryDays: null,
  tags: [] as string[],
  alertOnContext: false,
  revision: 0,
  cursor: null,
  fetching: false,
  nextRunAt: null,
  notBefore: null,
  lastAttemptAt: null,
  lastSuccessAt: null,
  lastError: null,
  failures: 0,
  lastLoad: null,
} as const;

/** A name is shown to all and a path may be a secret, so of that only a file's short name is taken. */
export function usualName(url: string): string {
  const { host, pathname } = new URL(url);
  const file = /\/([\w-]{1,24}\.[a-z.]{3,8})$/.exec(pathname)?.[1];
  return (file && file !== 'manifest.json' ? `${file} at ${host}` : host).slice(0, 100);
}

/** Read as a plain file, a MISP feed's manifest would give none of its indicators. */
export function kindOf({ kind = 'url', url = '', format }: NewSource): string {
  return kind === 'url' && !format && /\/manifest\.json(?:\?|$)/.test(url) ? 'misp' : kind;
}

/** The other settings shape what is stored, so after a change to one everything is fetched again. */
const ONLY_TIMING: readonly string[] = ['enabled', 'intervalMinutes', 'timeoutSeconds'];

export const needsReloading = (changes: object): boolean =>
  Object.keys(changes).some((field) => !ONLY_TIMING.includes(field));

/** Forms send every field, changed or not. */
export function realChanges(
  source: SourceRow,
  given: Omit<SourceChanges, 'key'>,
): Partial<SourceRow> {
  const differs = ([field, value]: [string, unknown]): boolean =>
    value !== undefined &&
    JSON.stringify(value) !== JSON.stringify(source[field as keyof SourceRow]);
  return Object.fromEntries(Object.entries(given).filter(differs));
}

const hasKeyInUrl = (url: string, preset?: Preset): boolean =>
  [url, ...(preset?.paths ?? [])].some((part) => part.includes(KEY_PLACEHOLDER));

export function refuseMovingKey(
  source: SourceRow,
  { url, key }: SourceChanges,
  preset?: Preset,
): void {
  if (!source.sealedKey || key !== undefined || url === undefined || url === source.url) return;
  if (new URL(url).origin === new URL(source.url).origin && !hasKeyInUrl(url, preset)) return;
  throw Refusal.invalid({
    key: ['A key does not follow a source to another address. Give it again, or remove it'],
  });
}

export function refuseUnusable(source: SourceRow, preset?: Preset): void {
  if (source.enabled && !source.sealedKey && (preset?.keyHint || hasKeyInUrl(source.url)))
    throw Refusal.invalid({ key: [`${source.name} needs a key. ${preset?.keyHint ?? ''}`.trim()] });
  if (source.format === null || source.format === preset?.format) return;
  if (source.kind !== 'url' || preset)
    throw Refusal.invalid({
      format: ['Only a source that is a URL of your own has a choice of format'],
    });
  const known = INTEL_READERS.map(({ id }) => id);
  if (!known.includes(source.format))
    throw Refusal.invalid({ format: [`Format must be one of ${known.toSorted().join(', ')}`] });
}
