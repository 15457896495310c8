import { z } from 'zod';
import { classificationSchema } from '../access/roles';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, proseSchema, timeSchema } from '../api/values';
import { CHECK_STATUSES, monitoringLogSchema } from './monitoring-log';

export const MIN_CHECK_INTERVAL = 60;
export const MAX_CHECK_INTERVAL = 86_400;
export const MIN_UPTIME_THRESHOLD = 90;

export const WEBSITE_DEFAULTS = {
  description: '',
  monitoringEnabled: true,
  sslMonitoring: true,
  securityScanning: true,
  alertsEnabled: true,
  uptimeThreshold: 99,
  checkInterval: 300,
  failuresBeforeAlert: 3,
} as const;

export const WEBSITE_STATUSES = ['active', 'paused', 'error'] as const;

function webAddress(text: string): URL | null {
  return /^https?:\/\/[^\s/]\S*$/i.test(text) && URL.canParse(text) ? new URL(text) : null;
}

const urlSchema = lineSchema('URL', 2048)
  .refine(
    (text) => !text || webAddress(text) !== null,
    'URL must be an http or https address, such as https://example.com',
  )
  .refine((text) => {
    const url = webAddress(text);
    return !url?.username && !url?.password;
  }, 'URL must not hold a user name or password');

const THRESHOLD_RANGE = `Uptime threshold must be a number from ${MIN_UPTIME_THRESHOLD} to 100`;
const FAILURES_RANGE = 'Failures before an alert must be a whole number from 1 to 10';

const settings = {
  url: urlSchema,
  name: lineSchema('Display Name', 200),
  description: proseSchema('Description', 2000),
  monitoringEnabled: z.boolean(),
  sslMonitoring: z.boolean(),
  securityScanning: z.boolean(),
  alertsEnabled: z.boolean(),
  uptimeThreshold: z
    .number({ error: THRESHOLD_RANGE })
    .min(MIN_UPTIME_THRESHOLD, THRESHOLD_RANGE)
    .max(100, THRESHOLD_RANGE),
  checkInterval: z
    .int({ error: 'Check interval must be a whole number of seconds' })
    .min(MIN_CHECK_INTERVAL, `Check interval must be at least ${MIN_CHECK_INTERVAL} seconds`)
    .max(MAX_CHECK_INTERVAL, `Check interval must be at most ${MAX_CHECK_INTERVAL} seconds`),
  failuresBeforeAlert: z
    .int({ error: FAILURES_RANGE })
    .min(1, FAILURES_RANGE)
    .max(10, FAILURES_RANGE),
};

export const newWebsiteSchema = z.object({
  ...settings,
  description: settings.description.default(WEBSITE_DEFAULTS.description),
  monitoringEnabled: settings.monitoringEnabled.default(WEBSITE_DEFAULTS.monitoringEnabled),
  sslMonitoring: settings.sslMonitoring.default(WEBSITE_DEFAULTS.sslMonitoring),
  securityScanning: settings.securityScanning.default(WEBSITE_DEFAULTS.securityScanning),
  alertsEnabled: settings.alertsEnabled.default(WEBSITE_DEFAULTS.alertsEnabled),
  uptimeThreshold: settings.uptimeThreshold.default(WEBSITE_DEFAULTS.uptimeThreshold),
  checkInterval: settings.checkInterval.default(WEBSITE_DEFAULTS.checkInterval),
  failuresBeforeAlert: settings.failuresBeforeAlert.default(WEBSITE_DEFAULTS.failuresBeforeAlert),
});
export type NewWebsite = z.output<typeof newWebsiteSchema>;

export const websiteChangesSchema = z.object(settings).partial();
export type WebsiteChanges = z.output<typeof websiteChangesSchema>;

export const websiteSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    classification: classificationSchema,
    ...settings,
    status: z.enum(WEBSITE_STATUSES).describe('`error` while the last availability check failed'),
    stale: z.boolean().describe('A check is long overdue, so the status may be out of date'),
    consecutiveFailures: z.number().int(),
    lastCheckedAt: timeSchema.nullable().describe('Null until the first check: status unknown'),
    nextCheckAt: timeSchema.nullable(),
    responseTime: z.number().nullable(),
    statusCode: z.number().int().nullable(),
    errorMessage: z.string().nullable(),
    uptime: z.number().nullable().describe('Percent of the observed time in the last 24 hours'),
    belowThreshold: z.boolean().describe('The measured uptime is under `uptimeThreshold`'),
    securityScore: z.number().int().nullable(),
    certificateExpiresAt: timeSchema.nullable(),
    recentChecks: z
      .array(
        z.object({
          checkedAt: timeSchema,
          status: z.enum(CHECK_STATUSES),
          responseTime: z.number().nullable(),
        }),
      )
      .describe('The latest availability checks, oldest first'),
    createdAt: timeSchema,
  })
  .meta({ id: 'Website' });
export type Website = z.infer<typeof websiteSchema>;

export const websiteEndpoints = {
  list: defineList({
    path: '/api/monitored-websites',
    summary: 'List monitored websites',
    access: 'viewer',
    item: websiteSchema,
    fields: {
      id: 'keyword',
      name: 'text',
      url: 'text',
      description: 'text',
      status: WEBSITE_STATUSES,
      monitoringEnabled: 'boolean',
      sslMonitoring: 'boolean',
      securityScanning: 'boolean',
      alertsEnabled: 'boolean',
      checkInterval: 'number',
      uptimeThreshold: 'number',
      responseTime: 'number',
      securityScore: 'number',
      lastCheckedAt: 'time',
      createdAt: 'time',
    },
    defaultSort: 'name',
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/monitored-websites/:id',
    summary: 'A monitored website',
    access: 'viewer',
    response: websiteSchema,
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/monitored-websites',
    summary: 'Monitor a website; its first check starts at once',
    access: 'analyst',
    body: newWebsiteSchema,
    response: websiteSchema,
    status: 201,
  }),
  update: defineEndpoint({
    method: 'PATCH',
    path: '/api/monitored-websites/:id',
    summary: 'Change, pause or resume a website',
    access: 'analyst',
    body: websiteChangesSchema,
    response: websiteSchema,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/monitored-websites/:id',
    summary: 'Stop monitoring a website and delete its logs',
    access: 'analyst',
  }),
  check: defineEndpoint({
    method: 'POST',
    path: '/api/monitored-websites/:id/check',
    summary: 'Check a website now: one log for each type of check that applies; 409 if paused',
    access: 'analyst',
    response: z.array(monitoringLogSchema),
  }),
};
