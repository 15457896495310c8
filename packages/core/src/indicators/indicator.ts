import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';
import { TLP_LEVELS, tlpSchema } from './tlp';

export const INDICATOR_TYPES = [
  'ipv4',
  'ipv6',
  'cidr',
  'domain',
  'url',
  'email',
  'md5',
  'sha1',
  'sha256',
  'ja3',
  'ja4',
  'wallet',
] as const;
export type IndicatorType = (typeof INDICATOR_TYPES)[number];

/** Only `active` opens alerts, and `expired` for events from before its expiry. */
export const INDICATOR_STATUSES = [
  'false-positive',
  'allowed',
  'known-good',
  'context',
  'expired',
  'active',
] as const;
export type IndicatorStatus = (typeof INDICATOR_STATUSES)[number];

export const HIGH_CONFIDENCE = 0.8;
export const MAX_LOOKUP_VALUES = 10_000;

const claimSchema = z
  .object({
    source: z.string(),
    report: z.string().nullable().describe('The title of the report or event that holds it'),
    link: z.string().nullable().describe('Where the source published it'),
    note: z.string(),
    confidence: z.number().nullable().describe('As the source states it'),
    tlp: tlpSchema.nullable(),
    actionable: z
      .boolean()
      .describe('False when the source gives it as context, not for detection'),
    tags: z.array(z.string()),
    group: z.string().nullable(),
    country: z.string().nullable(),
    firstSeen: timeSchema,
    lastSeen: timeSchema,
    expiresAt: timeSchema.nullable(),
    claimedAt: timeSchema.describe('When Parapet got it'),
    ref: z.string().nullable().describe('Its STIX id or MISP uuid'),
    about: z.string().nullable().describe('The id of its report'),
  })
  .meta({ id: 'Claim' });
export type IndicatorClaim = z.infer<typeof claimSchema>;

export const indicatorSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema.nullable().describe('Null when shared by the whole install'),
    type: z.enum(INDICATOR_TYPES),
    ioc: z.string().describe('In normal form, not defanged'),
    status: z.enum(INDICATOR_STATUSES),
    reason: z
      .string()
      .nullable()
      .describe('Why it has that status, unless a source simply lists it'),
    malicious: z.boolean().describe('It is active or expired'),
    confidence: z.number().describe('From 0 to 1: its sources together, lowered by age'),
    tlp: tlpSchema.nullable().describe('The strictest of its claims'),
    tags: z.array(z.string()),
    firstSeen: timeSchema,
    lastSeen: timeSchema,
    expiresAt: timeSchema.nullable(),
    sources: z.array(z.object({ name: z.string() })),
    claims: z.array(claimSchema).describe('What each source says, and when; the newest 50'),
    attribution: z
      .object({ group: z.string().nullable(), country: z.string().nullable() })
      .nullable(),
    sightings: z
      .object({ count: z.number(), firstSeen: timeSchema, lastSeen: timeSchema })
      .nullable()
      .describe('The events that have held it'),
  })
  .meta({ id: 'Indicator' });
export type Indicator = z.infer<typeof indicatorSchema>;

const lookupResultSchema = z.object({
  value: z.string().describe('As it was given'),
  type: z.enum(INDICATOR_TYPES).nullable().describe('Null when it is no indicator of any type'),
  indicators: z.array(indicatorSchema),
});
export type LookupResult = z.infer<typeof lookupResultSchema>;

const extractionSchema = z.object({
  found: z.array(
    z.object({
      type: z.enum(INDICATOR_TYPES),
      value: z.string().describe('In normal form'),
      line: z.number().int(),
      doubt: z.string().nullable().describe('Why it may be no indicator'),
      context: z.string().describe('The words around it'),
    }),
  ),
  unread: z.array(z.string()).describe('Lines of one word that is no indicator, such as a typo'),
});
export type Extraction = z.infer<typeof extractionSchema>;
export type ExtractedValue = Extraction['found'][number];

const indicatorSummarySchema = z.object({
  total: z.number().int(),
  malicious: z.number().int(),
  highConfidence: z
    .number()
    .int()
    .describe(`Malicious, with a confidence of ${HIGH_CONFIDENCE} or more`),
  sighted: z.number().int(),
  byType: z.record(z.enum(INDICATOR_TYPES), z.number().int()),
});
export type IndicatorSummary = z.infer<typeof indicatorSummarySchema>;

export const indicatorEndpoints = {
  list: defineList({
    path: '/api/advanced/threat-intelligence',
    summary: 'List indicators',
    access: 'viewer',
    item: indicatorSchema,
    filters: { sighted: z.enum(['true']).optional().describe('Only those that are in the logs') },
    fields: {
      type: INDICATOR_TYPES,
      ioc: 'keyword',
      status: INDICATOR_STATUSES,
      malicious: 'boolean',
      confidence: 'number',
      tlp: TLP_LEVELS,
      tags: 'keyword',
      sources: 'text',
      group: 'keyword',
      firstSeen: 'time',
      lastSeen: 'time',
    },
    defaultSort: '-lastSeen',
  }),
  summary: defineEndpoint({
    method: 'GET',
    path: '/api/advanced/threat-intelligence/summary',
    summary: 'Count the indicators',
    access: 'viewer',
    response: indicatorSummarySchema,
  }),
  lookUp: defineEndpoint({
    method: 'GET',
    path: '/api/advanced/threat-intelligence/lookup',
    summary: 'The indicators that a value matches: itself, its networks, its parent domains',
    access: 'viewer',
    query: z.object({ value: lineSchema('Value', 4096) }),
    response: z.array(indicatorSchema),
  }),
  lookUpMany: defineEndpoint({
    method: 'POST',
    path: '/api/advanced/threat-intelligence/lookup',
    summary: 'The same for many values, answered in their order',
    access: 'viewer',
    readOnly: true,
    body: z.object({
      values: z
        .array(z.string().max(4096))
        .max(MAX_LOOKUP_VALUES, `At most ${MAX_LOOKUP_VALUES} values can be looked up at once`),
    }),
    response: z.array(lookupResultSchema),
  }),
  extract: defineEndpoint({
    method: 'POST',
    path: '/api/advanced/threat-intelligence/extract',
    summary: 'The values in any text, each once. Nothing is stored',
    access: 'viewer',
    readOnly: true,
    upload: true,
    response: extractionSchema,
  }),
};
