import {
  jsonConditionSchema,
  maintenanceSettingsSchema,
  monitorTypeOf,
  newWebsiteSchema,
  WEBSITE_DEFAULTS,
} from '@parapet/core';
import { closest, distance } from 'fastest-levenshtein';
import { z, type ZodError } from 'zod';
import { DamagedFile } from '../../text/read-report';
import { asLine, fieldsOf, isFields, listOf, textOf, withinLimit, type Fields } from '../loose';
import type { Entry, SiteFile } from '../site-file';
import { parseWindow } from '../windows';
import { parseYaml, type Yaml } from '../yaml-text';
import { variableNodes } from './environment';

type Path = readonly PropertyKey[];
type Problem = { path: Path; message: string };

const SITE_KEYS = Object.keys(newWebsiteSchema.shape);
export const WINDOW_KEYS = Object.keys(maintenanceSettingsSchema.shape).map((key) =>
  key.replace('websiteIds', 'websites'),
);
const TYPED_KEYS = new Set([
  ...Object.entries(WEBSITE_DEFAULTS).flatMap(([key, value]) =>
    /number|boolean/.test(typeof value) || value === null ? [key] : [],
  ),
  'value',
  'enabled',
  'durationMinutes',
  'daysOfMonth',
  'everyWebsite',
]);

const referencesSchema = z
  .array(
    z.union([z.string(), z.strictObject({ name: z.string(), url: z.string() })], {
      error: 'Give a name, or a name and a url',
    }),
    { error: 'It must be a list of names' },
  )
  .default([]);

function unknownKeys(fields: unknown, known: string[], at: Path = []): Problem[] {
  return Object.keys(fieldsOf(fields))
    .filter((key) => !known.includes(key))
    .map((key) => {
      const typed = asLine(key, 40);
      const near = closest(typed, known);
      const guess =
        distance(typed, near) <= Math.max(2, typed.length / 3)
          ? near
          : known.find((one) => one.toLowerCase().includes(typed.toLowerCase()));
      // What is not even a word may be a password that lost its key.
      const named = /^[a-z_-]+$/i.test(typed) ? `"${typed}"` : 'This';
      return {
        path: [...at, key],
        message: `${named} is not a known key${guess ? `. Did you mean ${guess}?` : ''}`,
      };
    });
}

const problemsIn = ({ issues }: ZodError, at: Path = []): Problem[] =>
  issues.map(({ path, message }) => {
    const whole = [...at, ...path];
    return { path: whole, message: `${String(whole[0])}: ${message}` };
  });

function parseSite(fields: Fields): [z.output<typeof newWebsiteSchema> | undefined, Problem[]] {
  const { data, error } = newWebsiteSchema.safeParse({
    type: monitorTypeOf(textOf(fields.url)),
    ...fields,
  });
  const inConditions = listOf(fields.jsonConditions).flatMap((condition, at) =>
    unknownKeys(condition, Object.keys(jsonConditionSchema.shape), ['jsonConditions', at]),
  );
  return [
    data,
    [...unknownKeys(fields, SITE_KEYS), ...inConditions, ...(error ? problemsIn(error) : [])],
  ];
}

function parseOwnWindow(
  fields: Fields,
): [SiteFile['windows'][number]['settings'] | undefined, Problem[]] {
  const unknown = unknownKeys(fields, WINDOW_KEYS);
  const { data, error } = referencesSchema.safeParse(fields.websites);
  if (error) return [undefined, [...unknown, ...problemsIn(error, ['websites'])]];
  const parsed = parseWindow(fields, data);
  return 'issues' in parsed ? [undefined, [...unknown, ...problemsIn(parsed)]] : [parsed, unknown];
}

function entries<Settings>(
  yaml: Yaml,
  key: string,
  parse: (fields: Fields) => [Settings | null | undefined, Problem[]],
): Entry<Settings>[] {
  const list = fieldsOf(yaml.value)[key] ?? [];
  if (!Array.isArray(list))
    throw new DamagedFile(`Line ${yaml.lineOf([key])}: ${key} must be a list`);
  return withinLimit(list).map((item, at) => {
    const [settings, problems] = isFields(item)
      ? parse(item)
      : [null, [{ path: [], message: 'An entry needs keys, such as name' }]];
    const line = yaml.lineOf([key, at]);
    return {
      name: asLine(fieldsOf(item).name, 200) || 'Unnamed',
      line,
      settings: (problems.length === 0 && settings) || null,
      notes: problems.map(
        ({ path, message }) => `Line ${yaml.lineOf([key, at, ...path])}: ${message}`,
      ),
    };
  });
}

export function readParapetYaml(text: string): SiteFile {
  const yaml = parseYaml(
    text,
    (keys) => !keys.includes('headers') && TYPED_KEYS.has(keys.at(-1) ?? ''),
  );
  if (!isFields(yaml.value))
    throw new DamagedFile(
      'It has no "websites:" list. `parapet site export` writes an example; other files are for `parapet site import`',
    );
  const [variable] = variableNodes(yaml);
  if (variable)
    throw new DamagedFile(`Line ${variable.line}: only \`parapet site apply\` fills in !env`);
  const [stranger] = unknownKeys(yaml.value, ['websites', 'maintenanceWindows']);
  if (stranger)
    throw new DamagedFile(`Near line ${yaml.lineOf(stranger.path)}: ${stranger.message}`);
  return {
    format: 'parapet',
    sites: entries(yaml, 'websites', parseSite),
    windows: entries(yaml, 'maintenanceWindows', parseOwnWindow),
    channels: [],
    warnings: [],
  };
}
