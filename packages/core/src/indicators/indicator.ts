import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';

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

export const indicatorSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema.nullable().describe('Null when shared by the whole install'),
    type: z.enum(INDICATOR_TYPES),
    ioc: z.string().describe('In normal form, not defanged'),
    malicious: z.boolean(),
    confidence: z.number().nullable().describe('From 0 to 1; null when no source states one'),
    tags: z.array(z.string()),
    firstSeen: timeSchema,
    lastSeen: timeSchema,
    sources: z.array(z.object({ name: z.string() })),
    attribution: z
      .object({ group: z.string().nullable(), country: z.string().nullable() })
      .nullable(),
  })
  .meta({ id: 'Indicator' });
export type Indicator = z.infer<typeof indicatorSchema>;

export const indicatorEndpoints = {
  list: defineList({
    path: '/api/advanced/threat-intelligence',
    summary: 'List indicators',
    access: 'viewer',
    item: indicatorSchema,
    fields: {
      type: INDICATOR_TYPES,
      ioc: 'keyword',
      firstSeen: 'time',
    },
    defaultSort: '-firstSeen',
  }),
  lookUp: defineEndpoint({
    method: 'GET',
    path: '/api/advanced/threat-intelligence/lookup',
    summary: 'The indicators that a value matches: itself, its networks, its parent domains',
    access: 'viewer',
    query: z.object({ value: lineSchema('Value', 4096) }),
    response: z.array(indicatorSchema),
  }),
};
