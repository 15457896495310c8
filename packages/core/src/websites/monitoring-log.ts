import { z } from 'zod';
import { defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';

export const CHECK_TYPES = ['uptime', 'ssl', 'security'] as const;
export type CheckType = (typeof CHECK_TYPES)[number];

export const CHECK_STATUSES = ['ok', 'warning', 'critical'] as const;
export type CheckStatus = (typeof CHECK_STATUSES)[number];

export const checkFindingSchema = z.object({ problem: z.string(), fix: z.string() });
export type CheckFinding = z.infer<typeof checkFindingSchema>;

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
    statusCode: z.number().int().nullable(),
    securityScore: z.number().int().nullable(),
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
