import { z } from 'zod';
import { defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';

export const JOB_STATUSES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
export type JobStatus = (typeof JOB_STATUSES)[number];

export const jobSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    kind: z.string(),
    status: z.enum(JOB_STATUSES),
    attempts: z.number().int(),
    error: z.string().nullable(),
    runAt: timeSchema,
    createdAt: timeSchema,
    finishedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Job' });
export type Job = z.infer<typeof jobSchema>;

export const jobEndpoints = {
  list: defineList({
    path: '/api/jobs',
    summary: 'List background jobs',
    access: 'viewer',
    item: jobSchema,
    fields: {
      kind: 'keyword',
      status: JOB_STATUSES,
      attempts: 'number',
      error: 'text',
      createdAt: 'time',
      finishedAt: 'time',
    },
    defaultSort: '-createdAt',
  }),
};
