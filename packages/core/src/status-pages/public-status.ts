import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { timeSchema } from '../api/values';
import { SECURITY_GRADES } from '../websites/grade';
import { byWindow, UPTIME_WINDOWS } from '../websites/uptime';
import { OVERALL_STATES, SERVICE_STATES } from './service-state';

export const BADGE_KINDS = [
  'state',
  ...UPTIME_WINDOWS.map((window) => `uptime-${window}` as const),
  'latency',
  'grade',
] as const;
export type BadgeKind = (typeof BADGE_KINDS)[number];

const secondsByDay = z.array(z.number()).describe('For each of 90 days in UTC, from `firstDay`');

const serviceSchema = z.object({
  key: z.string().describe("Names it in a badge's address"),
  name: z.string(),
  state: z.enum(SERVICE_STATES).describe('`unknown` when paused, unchecked or long overdue'),
  responseTime: z.number().nullable().describe('Milliseconds; only while it is up'),
  grade: z.enum(SECURITY_GRADES).nullable().describe('Only where the page shows grades'),
  uptimes: z.object(byWindow(() => z.number().nullable())).describe('Percent of the observed time'),
  upSeconds: secondsByDay,
  downSeconds: secondsByDay,
});
export type PublicService = z.infer<typeof serviceSchema>;

/** All that a stranger learns. Nothing in it is taken from an address or an error. */
export const publicStatusSchema = z
  .object({
    title: z.string(),
    description: z.string(),
    notice: z.string(),
    demo: z.boolean().describe('The server is in demo mode'),
    showGrades: z.boolean(),
    state: z.enum(OVERALL_STATES).describe('`partial` when some services are down'),
    measuredAt: timeSchema,
    firstDay: timeSchema,
    groups: z.array(z.object({ name: z.string(), services: z.array(serviceSchema) })),
    omitted: z.number().int().describe('Services beyond the most that a page shows'),
    outages: z
      .array(
        z.object({
          service: z.string(),
          startedAt: timeSchema,
          endedAt: timeSchema.nullable(),
          durationMs: z.number(),
        }),
      )
      .describe('Those that last, then the latest'),
    maintenance: z
      .array(z.object({ services: z.array(z.string()), startsAt: timeSchema, endsAt: timeSchema }))
      .describe('Current and coming, soonest first'),
  })
  .meta({ id: 'PublicStatus' });
export type PublicStatus = z.infer<typeof publicStatusSchema>;

export const publicStatusEndpoints = {
  get: defineEndpoint({
    method: 'GET',
    path: '/api/status/:name',
    summary: 'What a published status page shows',
    access: 'public',
    response: publicStatusSchema,
  }),
  badge: defineEndpoint({
    method: 'GET',
    path: '/api/status/:name/badges/:key/:file',
    summary: `A badge of a service on a published page: ${BADGE_KINDS.join('.svg, ')}.svg`,
    access: 'public',
    download: 'image/svg+xml',
  }),
};
