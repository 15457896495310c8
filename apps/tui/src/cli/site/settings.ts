import {
  JSON_OPERATORS,
  monitorTypeOf,
  websiteChangesSchema,
  type JsonCondition,
  type WebsiteChanges,
  type WebsiteSettings,
} from '@parapet/core';
import { heeds } from '../../details/website-settings';
import { InvalidFields } from '../exit';
import { reasonOf } from '../failure';
import { SETTING_FLAGS } from './options';

/** By the options' names. Their values are judged by the settings' schema. */
export type SettingsInput = Readonly<Record<string, unknown>> & { url?: string };

const CONDITION =
  /^((?:\[[^\]]*\]|[^\s[=!<>])+)(?:\s*([=!<>]=|[<>])\s*(?![=<>])(\S.*)|\s+(contains)\s+(.+)|\s+(exists|absent))$/s;

export function parseCondition(typed: string): JsonCondition {
  const [path, operator, value = ''] = CONDITION.exec(typed.trim())?.slice(1).filter(Boolean) ?? [];
  if (!path) {
    const form = `a path, one of ${JSON_OPERATORS.join(' ')}, and a value`;
    throw new InvalidFields({ jsonCondition: [`"${typed}" is not ${form}`] });
  }
  return { path, operator, value: value.replace(/^(["'])(.*)\1$/s, '$2') } as JsonCondition;
}

/** A line replaces the header of its name, and one with no value removes it. */
export function withHeaders(
  before: Record<string, string>,
  lines: string[],
): Record<string, string> {
  const headers = new Map(Object.entries(before).map((entry) => [entry[0].toLowerCase(), entry]));
  for (const line of lines) {
    const [, name, value] = /^([^:]+):(.*)$/s.exec(line)?.map((part) => part.trim()) ?? [];
    // The line is not repeated, since it may be a secret.
    if (!name) throw new InvalidFields({ headers: ["A header must be like 'Name: value'"] });
    if (value) headers.set(name.toLowerCase(), [name, value]);
    else headers.delete(name.toLowerCase());
  }
  return Object.fromEntries(headers.values());
}

/** The input, with each file's text in place of its name. */
async function withFiles(input: SettingsInput): Promise<SettingsInput> {
  const files = Object.entries(input).filter(
    (entry): entry is [string, string] => entry[0].endsWith('File') && typeof entry[1] === 'string',
  );
  const [, second] = files.filter(([, file]) => file === '-');
  if (second) throw new InvalidFields({ [second[0]]: ['Only one option can read standard input'] });
  const texts: Record<string, string> = {};
  for (const [flag, file] of files) {
    const { readSettingFile } = await import('./setting-file');
    texts[flag] = await readSettingFile(file).catch((error: unknown) => {
      throw new InvalidFields({ [flag]: [`${file}: ${reasonOf(error)}`] });
    });
  }
  return { ...input, ...texts };
}

function authentication(given: SettingsInput): WebsiteChanges {
  const has = (...flags: string[]): boolean => flags.some((flag) => given[flag] !== undefined);
  if (given.auth === false) return { authMethod: 'none', authUser: '', authSecret: '' };
  if (has('bearer', 'bearerFile')) return { authMethod: 'bearer', authUser: '' };
  return { authMethod: has('user', 'password', 'passwordFile') ? 'basic' : undefined };
}

/** The settings that the options name, and no others. `before` is the site that is being edited. */
export async function settingsFrom(
  input: SettingsInput,
  before?: WebsiteSettings,
): Promise<WebsiteChanges> {
  const given = await withFiles(input);
  const flags: Record<string, string | readonly string[]> = SETTING_FLAGS;
  const named = Object.keys(websiteChangesSchema.shape).map((setting) => {
    const values = [flags[setting] ?? setting].flat().map((flag) => given[flag]);
    return [setting, values.find((value) => value !== undefined)];
  });
  const { url, push, header, headerFile, jsonCondition } = given;
  const headerLines = [
    ...(typeof headerFile === 'string' ? headerFile.split('\n').filter((line) => line.trim()) : []),
    ...((header || []) as string[]),
  ];
  const settings: WebsiteChanges = {
    ...(Object.fromEntries(named) as WebsiteChanges),
    ...authentication(given),
    type: url === undefined ? undefined : monitorTypeOf(url),
    ...(push === true && { type: 'push', url: url ?? '' }),
    ...(given.tag === false && { tags: [] }),
    ...(given.latencyLimit === false && { latencyLimit: null }),
    ...(given.caFile === false && { caCertificate: '' }),
    ...(jsonCondition !== undefined && {
      jsonConditions: ((jsonCondition || []) as string[]).map(parseCondition),
    }),
    ...((header ?? headerFile) !== undefined && {
      headers: withHeaders(header === false ? {} : (before?.headers ?? {}), headerLines),
    }),
  };
  const set = Object.entries(settings).filter(([, value]) => value !== undefined);
  refuseUnheeded(
    settings.type ?? before?.type ?? 'http',
    set.map(([setting]) => setting),
  );
  // The stored secret is of the other kind.
  if (
    before?.authMethod === 'bearer' &&
    settings.authMethod === 'basic' &&
    settings.authSecret === undefined
  )
    set.push(['authSecret', '']);
  return Object.fromEntries(set);
}

/** A keyword on a port would be a condition that can never fail. */
function refuseUnheeded(type: WebsiteSettings['type'], settings: string[]): void {
  const isUnheeded = (setting: string): boolean =>
    setting === 'pushToken' ? type !== 'push' : setting !== 'url' && !heeds(type, setting);
  const unheeded = settings.find(isUnheeded);
  if (unheeded) throw new InvalidFields({ [unheeded]: [`It does not apply to ${type} monitors`] });
}
