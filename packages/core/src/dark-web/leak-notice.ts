import { z } from 'zod';
import { severitySchema } from '../alerts/severity';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';

const NOTICE_TYPES = ['leak', 'breach'] as const;
const UNSTATED = 'Null unless a source states it';

export const leakNoticeSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema.nullable().describe('Null when shared by the whole install'),
    type: z
      .enum(NOTICE_TYPES)
      .describe("A leak is a criminal's claim; a breach, a tracker's report"),
    title: z.string().describe('The victim, as the notice names them'),
    description: z.string(),
    riskLevel: severitySchema.nullable().describe('Null when it names nothing that is watched'),
    credibility: z.number().nullable().describe(UNSTATED),
    source: z.string(),
    price: z.string().nullable().describe(UNSTATED),
    currency: z.string().nullable().describe(UNSTATED),
    discoveredAt: timeSchema,
    domain: z.string().nullable(),
    group: z.string().nullable().describe('Who claims it'),
    dataClasses: z.array(z.string()),
    accounts: z.number().nullable(),
    verified: z.boolean().nullable().describe('By its source'),
    matches: z.array(
      z.object({
        term: z.string(),
        asVictim: z.boolean().describe('False when only the description mentions it'),
      }),
    ),
  })
  .meta({ id: 'LeakNotice' });
export type LeakNotice = z.infer<typeof leakNoticeSchema>;

const leakSummarySchema = z.object({
  terms: z.number().int().describe('While 0, nothing is checked'),
  notices: z.number().int().describe('While 0, there is nothing to check against'),
  findings: z.number().int(),
  sources: z.array(
    z.object({ name: z.string(), notices: z.number().int(), deliveredAt: timeSchema }),
  ),
});
export type LeakSummary = z.infer<typeof leakSummarySchema>;

export const leakNoticeEndpoints = {
  list: defineList({
    path: '/api/advanced/dark-web-intel',
    summary: 'List the leak and breach notices that name a watched term, or all of them',
    access: 'viewer',
    item: leakNoticeSchema,
    filters: {
      show: z.enum(['findings', 'all'], { error: 'Must be findings or all' }).default('findings'),
    },
    fields: {
      id: 'keyword',
      type: NOTICE_TYPES,
      title: 'text',
      description: 'text',
      source: 'text',
      domain: 'keyword',
      group: 'text',
      dataClasses: 'keyword',
      accounts: 'number',
      verified: 'boolean',
      discoveredAt: 'time',
    },
    defaultSort: '-discoveredAt',
  }),
  summary: defineEndpoint({
    method: 'GET',
    path: '/api/advanced/dark-web-intel/summary',
    summary: 'What is watched and what was delivered, to tell "nothing found" from "not checked"',
    access: 'viewer',
    response: leakSummarySchema,
  }),
};
