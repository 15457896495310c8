import { z } from 'zod';
import { defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';
import { timingsSchema } from './monitoring-log';

export const timelineSchema = z
  .array(z.object({ from: timeSchema, to: timeSchema, upMs: z.number(), downMs: z.number() }))
  .describe(
    'Hours (24h), six hours (7d) or days in UTC, oldest first. The rest of each is unknown',
  );
export type Timeline = z.infer<typeof timelineSchema>;

const latencyPointSchema = z.object({
  from: timeSchema,
  checks: z.number().int(),
  failures: z.number().int(),
  min: z.number().nullable(),
  mean: z.number().nullable().describe('Milliseconds; null when no check was answered'),
  max: z.number().nullable(),
  timings: timingsSchema.nullable().describe('Means'),
});
export type LatencyPoint = z.infer<typeof latencyPointSchema>;

export const websiteHistorySchema = z
  .object({
    from: timeSchema,
    to: timeSchema,
    step: z.enum(['check', 'hour', 'day']).describe('What one point of `latency` covers'),
    latency: z
      .array(latencyPointSchema)
      .describe('Oldest first; a step without checks is left out'),
    timeline: timelineSchema,
  })
  .meta({ id: 'WebsiteHistory' });
export type WebsiteHistory = z.infer<typeof websiteHistorySchema>;

export const outageSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    websiteId: idSchema,
    websiteName: z.string(),
    startedAt: timeSchema.describe('The first failed check'),
    endedAt: timeSchema
      .nullable()
      .describe('The recovery, or when watching stopped; null while it lasts'),
    durationMs: z.number().describe('Up to the last check'),
    cause: z.string(),
  })
  .meta({ id: 'Outage' });
export type Outage = z.infer<typeof outageSchema>;

export const outageEndpoints = {
  list: defineList({
    path: '/api/outages',
    summary: 'List the stretches of time that count against uptime',
    access: 'viewer',
    item: outageSchema,
    filters: { websiteId: idSchema.optional() },
    fields: {
      websiteId: 'keyword',
      websiteName: 'text',
      startedAt: 'time',
      endedAt: 'time',
      durationMs: 'number',
      cause: 'text',
    },
    defaultSort: '-startedAt',
  }),
};
