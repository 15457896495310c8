import { z } from 'zod';
import { defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';
import { SECURITY_GRADES } from './grade';

export const CHECK_TYPES = ['uptime', 'ssl', 'security'] as const;
export type CheckType = (typeof CHECK_TYPES)[number];

export const CHECK_STATUSES = ['ok', 'warning', 'critical'] as const;
export type CheckStatus = (typeof CHECK_STATUSES)[number];

export const checkFindingSchema = z.object({ problem: z.string(), fix: z.string() });
export type CheckFinding = z.infer<typeof checkFindingSchema>;

export const TIMING_PHASES = ['dns', 'connect', 'tls', 'firstByte'] as const;
export const timingsSchema = z
  .object({ dns: z.number(), connect: z.number(), tls: z.number(), firstByte: z.number() })
  .describe('Milliseconds in each step, added up across redirects');
export type Timings = z.infer<typeof timingsSchema>;

export const monitoringLogSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    websiteId: idSchema,
    websiteName: z.string(),
    checkType: z.enum(CHECK_TYPES),
    status: z.enum(CHECK_STATUSES),
    checkedAt: timeSchema,
    responseTime: z.number().nullable().describe('Milliseconds'),
    timings: timingsSchema.nullable(),
    address: z.string().nullable().describe('The one that answered'),
    statusCode: z.number().int().nullable(),
    securityScore: z.number().int().nullable(),
    securityGrade: z.enum(SECURITY_GRADES).nullable(),
    errorMessage: z.string().nullable(),
    findings: z.array(checkFindingSchema),
  })
  .meta({ id: 'MonitoringLog' });
export type MonitoringLog = z.infer<typeof monitoringLogSchema>;

export const monitoringLogEndpoints = {
  list: defineList({
    path: '/api/monitoring-logs',
    summary: 'List the results of website checks',
    access: 'viewer',
    item: monitoringLogSchema,
    filters: { websiteId: idSchema.optional() },
    fields: {
      websiteId: 'keyword',
      websiteName: 'text',
      checkType: CHECK_TYPES,
      status: CHECK_STATUSES,
      checkedAt: 'time',
      responseTime: 'number',
      statusCode: 'number',
      securityScore: 'number',
      errorMessage: 'text',
    },
    defaultSort: '-checkedAt',
  }),
};
