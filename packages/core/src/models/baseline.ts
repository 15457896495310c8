import { z } from 'zod';
import { classificationSchema } from '../access/role-schemas';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';

const KINDS = ['user', 'host'] as const;
const kind = z.enum(KINDS, { error: 'Kind must be user or host' });
const days = z.number().int();

const summarySchema = z
  .object({
    organisationId: idSchema,
    classification: classificationSchema,
    kind,
    name: z.string(),
    activeDays: days,
    daysNeeded: days,
    isLearning: z.boolean().describe('It has too few active days to be judged'),
    lastSeen: timeSchema,
  })
  .meta({ id: 'BaselineSummary' });
export type BaselineSummary = z.infer<typeof summarySchema>;

const baselineSchema = summarySchema
  .extend({
    firstSeen: timeSchema,
    habits: z.array(
      z.object({
        label: z.string(),
        values: z.array(
          z.object({ value: z.string(), days, firstSeen: z.iso.date(), lastSeen: z.iso.date() }),
        ),
      }),
    ),
    hours: z.array(days).describe('Of a user: on how many days each hour (UTC) had a sign-in'),
    outbound: z.array(z.object({ day: z.string(), bytes: z.number() })),
  })
  .meta({ id: 'Baseline' });
export type LearntBaseline = z.infer<typeof baselineSchema>;

export const baselineEndpoints = {
  list: defineList({
    path: '/api/baselines',
    summary: 'List the users and hosts whose habits the models have learnt',
    access: 'viewer',
    item: summarySchema,
    fields: {
      kind: KINDS,
      name: 'text',
      activeDays: 'number',
      isLearning: 'boolean',
      lastSeen: 'time',
    },
    defaultSort: '-activeDays',
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/baseline',
    summary: 'What is usual for a user or a host',
    access: 'viewer',
    query: z.object({ kind, name: lineSchema('Name', 1000) }),
    response: z.object({
      baseline: baselineSchema.nullable().describe('Null when nothing has been learnt of it'),
    }),
  }),
};
