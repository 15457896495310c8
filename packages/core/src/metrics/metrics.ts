import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { timeSchema } from '../api/values';

const figure = (meaning: string): z.ZodNullable<z.ZodNumber> =>
  z.number().nullable().describe(meaning);

const figuresSchema = z.object({
  activeThreats: figure('Alerts that are not closed'),
  criticalThreats: figure('Critical alerts that are not closed'),
  blockedAttacks: figure('Events whose source says that it blocked them'),
  protectedClients: figure('Organisations'),
  aiDetections: figure('Alerts from behavioural models'),
  systemUptime: z
    .string()
    .nullable()
    .meta({ description: 'Mean uptime of the websites over 24 hours', examples: ['99.98%'] }),
  incidentsResolved: figure('Closed cases'),
  activeScans: figure('Running jobs'),
  protectedEndpoints: figure('Assets seen lately'),
  websites: figure('Monitored websites'),
  websitesDown: figure('Websites whose last check failed'),
  events: figure('Stored events'),
  indicators: figure('Stored indicators'),
});
export type Figures = z.infer<typeof figuresSchema>;
export type MetricName = keyof Figures;
export const METRIC_NAMES = figuresSchema.keyof().options;

export const securityMetricsSchema = figuresSchema
  .extend({
    unmeasured: z.record(z.string(), z.string()).describe('For each null figure, the reason'),
    measuredAt: timeSchema,
  })
  .meta({ id: 'SecurityMetrics' });
export type SecurityMetrics = z.infer<typeof securityMetricsSchema>;

export const metricEndpoints = {
  get: defineEndpoint({
    method: 'GET',
    path: '/api/metrics',
    summary: "The dashboard's figures",
    access: 'viewer',
    response: securityMetricsSchema,
  }),
  scrape: defineEndpoint({
    method: 'GET',
    path: '/metrics',
    summary: "The figures and each website's series, for Prometheus",
    access: 'viewer',
    query: z.object({
      org: z.string().max(200).optional().describe('In place of the X-Parapet-Org header'),
    }),
    download: 'text/plain',
  }),
};
