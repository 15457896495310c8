import { z } from 'zod';
import { classificationSchema } from '../access/role-schemas';
import { defineEndpoint, defineList, MAX_QUERY_LENGTH } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';
import { SECURITY_GRADES } from './grade';
import { websiteHistorySchema } from './history';
import { CHECK_STATUSES, monitoringLogSchema, timingsSchema } from './monitoring-log';
import { websiteReportSchema } from './report';
import {
  MAX_SITES_AT_ONCE,
  newWebsiteSchema,
  tagsSchema,
  websiteChangesSchema,
  websiteSettingsSchema,
} from './settings';
import { MONITOR_TYPES } from './target';
import { byWindow, UPTIME_WINDOWS, uptimeSchema } from './uptime';

export const WEBSITE_STATUSES = ['active', 'paused', 'error'] as const;
export const WEBSITE_STATES = [
  'up',
  'paused',
  'maintenance',
  'unknown',
  'retrying',
  'down',
] as const;
export type WebsiteState = (typeof WEBSITE_STATES)[number];

export const websiteSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    classification: classificationSchema,
    ...websiteSettingsSchema.shape,
    status: z.enum(WEBSITE_STATUSES).describe('`error` while the state is `retrying` or `down`'),
    state: z.enum(WEBSITE_STATES).describe('`retrying` until enough failures make it `down`'),
    stale: z.boolean().describe('A check is long overdue, so the status may be out of date'),
    consecutiveFailures: z.number().int(),
    lastCheckedAt: timeSchema.nullable().describe('Null until the first check: status unknown'),
    nextCheckAt: timeSchema.nullable(),
    responseTime: z.number().nullable(),
    timings: timingsSchema.nullable(),
    address: z.string().nullable().describe('The one that answered the last check'),
    statusCode: z.number().int().nullable(),
    errorMessage: z.string().nullable(),
    uptime: z.number().nullable().describe('Percent of the observed time in the last 24 hours'),
    belowThreshold: z.boolean().describe('That uptime is under `uptimeThreshold`'),
    uptimes: z.object(byWindow(() => uptimeSchema)),
    securityScore: z.number().int().nullable(),
    securityGrade: z.enum(SECURITY_GRADES).nullable(),
    certificateExpiresAt: timeSchema.nullable(),
    certificateProblem: z.string().nullable(),
    pushUrl: z.string().optional().describe("A push monitor's address: only when it is made"),
    recentChecks: z
      .array(
        z.object({
          checkedAt: timeSchema,
          status: z.enum([...CHECK_STATUSES, 'unknown']),
          responseTime: z.number().nullable(),
        }),
      )
      .describe('The latest availability checks, oldest first; `unknown` ones did not count'),
    createdAt: timeSchema,
  })
  .meta({ id: 'Website' });
export type Website = z.infer<typeof websiteSchema>;

export const BULK_ACTIONS = ['pause', 'resume', 'check', 'tag', 'untag', 'delete'] as const;

const bulkSchema = z
  .object({
    action: z.enum(BULK_ACTIONS, { error: `Action must be one of ${BULK_ACTIONS.join(', ')}` }),
    ids: z.array(idSchema).max(MAX_SITES_AT_ONCE).optional(),
    q: z
      .string()
      .trim()
      .min(1)
      .max(MAX_QUERY_LENGTH)
      .optional()
      .describe('In place of `ids`; `*` is all'),
    tags: tagsSchema.default([]).describe('To add or remove'),
  })
  .refine(({ ids, q }) => !ids !== !q, { path: ['ids'], error: 'Give either ids or q' })
  .refine(({ action, tags }) => !action.endsWith('tag') || tags.length > 0, {
    path: ['tags'],
    error: 'Name at least one tag',
  });
export type BulkAction = z.output<typeof bulkSchema>;

const websiteSummarySchema = z.object({
  total: z.number().int(),
  states: z.record(z.enum(WEBSITE_STATES), z.number().int()),
  tags: z.array(z.object({ tag: z.string(), count: z.number().int() })).describe('Commonest first'),
});
export type WebsiteSummary = z.infer<typeof websiteSummarySchema>;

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
      type: MONITOR_TYPES,
      tags: 'keyword',
      status: WEBSITE_STATUSES,
      state: WEBSITE_STATES,
      reference: 'boolean',
      monitoringEnabled: 'boolean',
      sslMonitoring: 'boolean',
      securityScanning: 'boolean',
      alertsEnabled: 'boolean',
      checkInterval: 'number',
      uptimeThreshold: 'number',
      responseTime: 'number',
      securityScore: 'number',
      securityGrade: SECURITY_GRADES,
      certificateExpiresAt: 'time',
      lastCheckedAt: 'time',
      createdAt: 'time',
    },
    defaultSort: 'name',
  }),
  summary: defineEndpoint({
    method: 'GET',
    path: '/api/monitored-websites/summary',
    summary: 'Count the websites by state and by tag',
    access: 'viewer',
    response: websiteSummarySchema,
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/monitored-websites/:id',
    summary: 'A monitored website',
    access: 'viewer',
    response: websiteSchema,
  }),
  report: defineEndpoint({
    method: 'GET',
    path: '/api/monitored-websites/:id/report',
    summary: "A website's certificate chain and security findings, as last seen",
    access: 'viewer',
    response: websiteReportSchema,
  }),
  history: defineEndpoint({
    method: 'GET',
    path: '/api/monitored-websites/:id/history',
    summary: "A website's latency and uptime over time",
    access: 'viewer',
    query: z.object({
      window: z
        .enum(UPTIME_WINDOWS, { error: `Must be one of ${UPTIME_WINDOWS.join(', ')}` })
        .default('24h'),
    }),
    response: websiteHistorySchema,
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
  renewPushUrl: defineEndpoint({
    method: 'POST',
    path: '/api/monitored-websites/:id/push-url',
    summary: 'Give a push monitor a new address; the old one stops working',
    access: 'analyst',
    response: z.object({ pushUrl: z.string() }),
  }),
  bulk: defineEndpoint({
    method: 'POST',
    path: '/api/monitored-websites/bulk',
    summary: 'Do one thing to many websites, to all of them or none; `check` makes them due now',
    access: 'analyst',
    body: bulkSchema,
    response: z.object({ matched: z.number().int(), changed: z.number().int() }),
  }),
};
