import { z } from 'zod';
import { idSchema, lineSchema, timeSchema, wholeNumberSchema } from '../api/values';
import { tlpSchema } from '../indicators/tlp';
import { KEY_PLACEHOLDER, SOURCE_KIND_LABELS, type SourceKindId } from './kinds';

const CONFIDENCE_RANGE = 'Confidence must be from 0 to 100%';
const KINDS = Object.keys(SOURCE_KIND_LABELS) as SourceKindId[];

export const sourceUrlSchema = z
  .url({ protocol: /^https?$/, error: 'URL must be an http or https address', abort: true })
  .max(2000, 'URL must be at most 2,000 characters')
  .refine((url) => !/\p{Cc}/u.test(url), 'URL must be one line of plain text')
  .refine(
    (url) => !new URL(url).username && !new URL(url).password,
    'URL must not hold a user name or password; give them apart, to be stored encrypted',
  )
  .refine(
    (url) => !new URL(url).host.includes(KEY_PLACEHOLDER),
    `${KEY_PLACEHOLDER} may stand only in the path or the query`,
  );

const access = {
  url: sourceUrlSchema.describe(`${KEY_PLACEHOLDER} in it stands for the key`),
  username: lineSchema('Username', 200).nullable().describe('With it, the key is its password'),
  key: lineSchema('Key', 4000).nullable().describe('Stored encrypted, and never shown again'),
};

const settings = {
  name: lineSchema('Name', 100),
  enabled: z.boolean(),
  format: lineSchema('Format', 50).nullable().describe('Of a URL; null to detect it'),
  intervalMinutes: wholeNumberSchema('The interval in minutes', 5, 43_200),
  timeoutSeconds: wholeNumberSchema('The time limit in seconds', 1, 1800),
  confidence: z
    .number({ error: CONFIDENCE_RANGE })
    .min(0, CONFIDENCE_RANGE)
    .max(1, CONFIDENCE_RANGE)
    .nullable()
    .describe('From 0 to 1, for indicators that give none'),
  tlp: tlpSchema.nullable().describe('For what is unmarked'),
  expiryDays: wholeNumberSchema('Expiry in days', 1, 3650)
    .nullable()
    .describe('From the last fetch that held an indicator, if it gives no expiry'),
  tags: z.array(lineSchema('Each tag', 50)).max(10, 'Give at most 10 tags'),
  alertOnContext: z.boolean().describe('Also alert on values that it gives as context'),
};

export const sourceChangesSchema = z.object({ ...access, ...settings }).partial();
export type SourceChanges = z.output<typeof sourceChangesSchema>;

export const newSourceSchema = sourceChangesSchema
  .extend({
    preset: lineSchema('Preset', 100).optional(),
    kind: z.enum(KINDS, { error: `Kind must be one of ${KINDS.join(', ')}` }).optional(),
    shared: z
      .boolean()
      .optional()
      .describe('With every organisation. The default for a preset that the operator adds'),
  })
  .refine(({ preset, url }) => preset ?? url, { path: ['url'], error: 'URL is required' });
export type NewSource = z.output<typeof newSourceSchema>;

export const SOURCE_STATUSES = ['off', 'fetching', 'healthy', 'stale', 'failing'] as const;
export type SourceStatus = (typeof SOURCE_STATUSES)[number];

const loadSchema = z.object({
  at: timeSchema,
  records: z.int(),
  skipped: z.int(),
  warnings: z.array(z.string()),
});
export type SourceLoad = z.infer<typeof loadSchema>;

export const sourceSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema.nullable().describe('Null when the whole install shares it'),
    kind: z.string(),
    preset: z.string().nullable(),
    credit: z.string().nullable(),
    ...settings,
    editable: z.boolean().describe('By the caller. Otherwise its address is not shown'),
    url: z.string().nullable(),
    username: z.string().nullable(),
    hasKey: z.boolean(),
    status: z.enum(SOURCE_STATUSES),
    stale: z.boolean().describe('What it gave is kept, but has not been refreshed in time'),
    lastAttemptAt: timeSchema.nullable(),
    lastSuccessAt: timeSchema.nullable(),
    lastError: z.string().nullable(),
    failures: z.int().describe('In a row'),
    lastLoad: loadSchema.nullable().describe('Of the last fetch that found a change'),
    nextRunAt: timeSchema.nullable(),
    createdAt: timeSchema,
  })
  .meta({ id: 'Source' });
export type Source = z.infer<typeof sourceSchema>;

export const sourcePresetSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    description: z.string(),
    url: z.string(),
    intervalMinutes: z.int(),
    expiryDays: z.int().optional(),
    keyHint: z.string().optional().describe('Where to get the key, if it needs one'),
    terms: z.string(),
    credit: z.string(),
    recommended: z.boolean().describe('It needs no key, and allows commercial use'),
    sourceId: idSchema.nullable().describe('Of the source that was made from it'),
    enabled: z.boolean(),
  })
  .meta({ id: 'SourcePreset' });
export type SourcePreset = z.infer<typeof sourcePresetSchema>;

export const taxiiDiscoverySchema = z.object(access).partial({ username: true, key: true });
export type TaxiiDiscovery = z.output<typeof taxiiDiscoverySchema>;

export const taxiiCollectionSchema = z.object({ title: z.string(), url: z.string() });
export type TaxiiCollection = z.infer<typeof taxiiCollectionSchema>;
