import { z } from 'zod';
import { defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';

export const auditRecordSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    at: timeSchema,
    actor: z.string(),
    actorId: idSchema.nullable(),
    action: z.string().describe('Such as `website.create`'),
    targetId: idSchema.nullable(),
    target: z.string().nullable(),
    ipAddress: z.string().nullable(),
    details: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'AuditRecord' });
export type AuditRecord = z.infer<typeof auditRecordSchema>;

export const auditEndpoints = {
  list: defineList({
    path: '/api/audit-records',
    summary: 'List who did what',
    access: 'admin',
    item: auditRecordSchema,
    fields: {
      at: 'time',
      actor: 'text',
      action: 'keyword',
      target: 'text',
      targetId: 'keyword',
      ipAddress: 'ip',
    },
    defaultSort: '-at',
  }),
};
