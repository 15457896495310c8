import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';

export const auditRecordSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    sequence: z.number().int().describe("Its place in its organisation's chain, from 1"),
    at: timeSchema,
    actor: z.string(),
    actorId: idSchema.nullable(),
    action: z.string().describe('Such as `website.create`'),
    targetId: idSchema.nullable(),
    target: z.string().nullable(),
    ipAddress: z.string().nullable(),
    details: z.record(z.string(), z.unknown()),
    reportedByClient: z
      .boolean()
      .describe("The client's own account, which the server did not see"),
    hash: z.string(),
  })
  .meta({ id: 'AuditRecord' });
export type AuditRecord = z.infer<typeof auditRecordSchema>;

export const chainReportSchema = z
  .object({
    organisationId: idSchema,
    organisation: z.string(),
    records: z.number().int().describe('How many were found intact'),
    pruned: z.number().int().describe('How many older ones retention has removed'),
    head: z.string().describe('The last intact hash: note it elsewhere to detect a rollback'),
    fault: z
      .object({
        kind: z.enum(['altered', 'missing']),
        sequence: z.number().int(),
        recordId: idSchema.nullable(),
        message: z.string(),
      })
      .nullable()
      .describe('The first one'),
  })
  .meta({ id: 'ChainReport' });
export type ChainReport = z.infer<typeof chainReportSchema>;

export const auditEndpoints = {
  list: defineList({
    path: '/api/audit-records',
    summary: 'List who did what',
    access: 'admin',
    item: auditRecordSchema,
    fields: {
      sequence: 'number',
      reportedByClient: 'boolean',
      at: 'time',
      actor: 'text',
      action: 'keyword',
      target: 'text',
      targetId: 'keyword',
      ipAddress: 'ip',
    },
    defaultSort: '-at',
  }),
  verify: defineEndpoint({
    method: 'GET',
    path: '/api/audit-verification',
    summary: "Check each organisation's hash chain",
    access: 'admin',
    response: z.object({ ok: z.boolean(), chains: z.array(chainReportSchema) }),
  }),
};
