import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { countSchema, idSchema, timeSchema } from '../api/values';
import {
  analysisStepSchema,
  byteWindowQuery,
  byteWindowSchema,
  fileReportSchema,
  reasonSchema,
  STRING_ENCODINGS,
} from './report';
import { ANALYSIS_STATUSES, SAMPLE_VERDICTS } from './terms';

const count = z.number().int();

const behaviourSchema = z.object({
  processes: z.array(
    z.object({
      pid: count.nullable(),
      parentPid: count.nullable(),
      name: z.string(),
      commandLine: z.string().nullable(),
    }),
  ),
  files: z.array(z.object({ path: z.string(), action: z.string() })),
  connections: z.array(
    z.object({ protocol: z.string(), destination: z.string(), port: count.nullable() }),
  ),
  registry: z.array(z.object({ key: z.string(), action: z.string() })),
});
export type Behaviour = z.infer<typeof behaviourSchema>;

export const malwareAnalysisSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    fileName: z.string(),
    sha256: z.string().nullable(),
    size: count.nullable(),
    typeName: z.string().nullable(),
    stored: z.boolean().describe('Parapet has the file, and not only a report of it'),
    environment: z.string().describe("`built-in`, or a sandbox's name"),
    detonated: z.boolean().describe('A sandbox ran it, so `findings` is what it did'),
    status: z.enum(ANALYSIS_STATUSES),
    error: z.string().nullable(),
    verdict: z.enum(SAMPLE_VERDICTS).nullable().describe('Null until it has ended'),
    summary: z.string().describe('The verdict with its chief reason, or the steps behind it'),
    malicious: z.boolean(),
    confidence: z.number().nullable().describe("A sandbox's own score, from 0 to 1"),
    threatCategory: z.array(z.string()),
    findings: behaviourSchema.describe('The first 20 of each; all are in the single analysis'),
    fileCount: count.describe('The sample and what it holds'),
    alertId: idSchema.nullable(),
    submittedBy: z.string(),
    startTime: timeSchema,
    endTime: timeSchema.nullable(),
  })
  .meta({ id: 'MalwareAnalysis' });
export type MalwareAnalysis = z.infer<typeof malwareAnalysisSchema>;

export const malwareAnalysisDetailSchema = malwareAnalysisSchema
  .extend({
    files: z.array(fileReportSchema),
    reasons: z.array(reasonSchema).describe("Beside those of its files: a sandbox's signatures"),
    steps: z.array(analysisStepSchema).describe('Beside those of its files'),
    related: z.array(malwareAnalysisSchema).describe('Other analyses of the same file'),
  })
  .meta({ id: 'MalwareAnalysisDetail' });
export type MalwareAnalysisDetail = z.infer<typeof malwareAnalysisDetailSchema>;

export const malwareSummarySchema = z
  .object({
    sandboxes: count,
    active: count.describe('Environments that are up'),
    analyses: count,
    malware: count,
    inconclusive: count,
    accuracy: z.number().nullable().describe('The share of its judged alerts that were true'),
    judged: count,
    threatTypes: count,
  })
  .meta({ id: 'MalwareSummary' });
export type MalwareSummary = z.infer<typeof malwareSummarySchema>;

const PATH = '/api/advanced/malware-analyses';

export const malwareAnalysisEndpoints = {
  list: defineList({
    path: PATH,
    summary: 'List analyses of files. A file comes in as an import, with `as=sample` if need be',
    access: 'viewer',
    item: malwareAnalysisSchema,
    fields: {
      id: 'keyword',
      fileName: 'text',
      sha256: 'keyword',
      size: 'number',
      typeName: 'text',
      environment: 'keyword',
      status: ANALYSIS_STATUSES,
      verdict: SAMPLE_VERDICTS,
      malicious: 'boolean',
      summary: 'text',
      threatCategory: 'text',
      startTime: 'time',
    },
    defaultSort: '-startTime',
  }),
  summary: defineEndpoint({
    method: 'GET',
    path: '/api/malware-summary',
    summary: 'Count environments, analyses and what they found',
    access: 'viewer',
    response: malwareSummarySchema,
  }),
  get: defineEndpoint({
    method: 'GET',
    path: `${PATH}/:id`,
    summary: 'An analysis, with a report of each file in it',
    access: 'viewer',
    response: malwareAnalysisDetailSchema,
  }),
  bytes: defineEndpoint({
    method: 'GET',
    path: `${PATH}/:id/files/:index/bytes`,
    summary: 'A part of a file, for a hex view',
    access: 'analyst',
    query: byteWindowQuery,
    response: byteWindowSchema,
  }),
  strings: defineEndpoint({
    method: 'GET',
    path: `${PATH}/:id/files/:index/strings`,
    summary: "A file's ASCII and UTF-16 strings",
    access: 'analyst',
    query: z.object({
      contains: z.string().max(200).optional(),
      limit: countSchema(10_000).default(500),
    }),
    response: z.object({
      total: count,
      strings: z.array(
        z.object({ offset: z.number(), encoding: z.enum(STRING_ENCODINGS), text: z.string() }),
      ),
    }),
  }),
  download: defineEndpoint({
    method: 'GET',
    path: `${PATH}/:id/sample`,
    summary: 'The sample, in a zip whose password is `infected`. Audited',
    access: 'analyst',
    download: 'application/zip',
  }),
  repeat: defineEndpoint({
    method: 'POST',
    path: `${PATH}/:id/repeat`,
    summary: "Analyse the file again, with today's rules and intelligence",
    access: 'analyst',
    body: z.object({ password: z.string().max(256).optional().describe('Of its archives') }),
    response: malwareAnalysisSchema,
    status: 202,
  }),
  detonate: defineEndpoint({
    method: 'POST',
    path: `${PATH}/:id/detonate`,
    summary: 'Send the sample to a sandbox, as a new analysis',
    access: 'analyst',
    body: z.object({ environmentId: idSchema }),
    response: malwareAnalysisSchema,
    status: 202,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: `${PATH}/:id`,
    summary: 'Delete an analysis, and its sample unless something else needs it. Alerts stay',
    access: 'admin',
  }),
};
