import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';
import { byteWindowQuery, byteWindowSchema } from '../samples/report';
import { SAMPLE_VERDICTS } from '../samples/terms';
import { DUMP_FORMATS, DUMP_STATUSES } from './terms';

const count = z.number().int();

export const memoryDumpSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    fileName: z.string(),
    status: z.enum(DUMP_STATUSES),
    progress: z.number().describe('From 0 to 1: of the upload, then of the analysis, by bytes'),
    interrupted: z.boolean().describe('Its upload is unfinished, and nothing is arriving'),
    verdict: z.enum(SAMPLE_VERDICTS).nullable().describe('Of its analysis'),
    error: z.string().nullable(),
    format: z.enum(DUMP_FORMATS).nullable(),
    operatingSystem: z.string().nullable(),
    architecture: z.string().nullable(),
    profile: z.string().nullable().describe('The kernel or build that it names'),
    sizeBytes: z.number().nullable().describe("Null when only Volatility's output was brought"),
    stored: z.boolean().describe('All of its bytes have arrived'),
    sha256: z.string().nullable(),
    processCount: count.nullable().describe('Null until something lists its processes'),
    source: z.string().describe('How it came: by upload, or from which folder'),
    analysisId: idSchema.nullable(),
    custody: z.array(z.object({ at: timeSchema, by: z.string(), what: z.string() })),
    createdAt: timeSchema,
  })
  .meta({ id: 'MemoryDump' });
export type MemoryDump = z.infer<typeof memoryDumpSchema>;

export const memorySummarySchema = z
  .object({
    dumps: count,
    analyzing: count,
    completed: count,
    exploits: count.describe('Analyses that found something malicious'),
    maliciousProcesses: count,
    averageSeconds: z.number().nullable(),
  })
  .meta({ id: 'MemorySummary' });
export type MemorySummary = z.infer<typeof memorySummarySchema>;

const PATH = '/api/advanced/memory-dumps';

export const memoryDumpEndpoints = {
  list: defineList({
    path: PATH,
    summary: 'List memory dumps',
    access: 'viewer',
    item: memoryDumpSchema,
    fields: {
      id: 'keyword',
      fileName: 'text',
      status: DUMP_STATUSES,
      verdict: SAMPLE_VERDICTS,
      format: 'keyword',
      operatingSystem: 'text',
      sizeBytes: 'number',
      sha256: 'keyword',
      processCount: 'number',
      createdAt: 'time',
    },
    defaultSort: '-createdAt',
  }),
  summary: defineEndpoint({
    method: 'GET',
    path: '/api/memory-summary',
    summary: 'Count dumps and what was found in them',
    access: 'viewer',
    response: memorySummarySchema,
  }),
  folder: defineEndpoint({
    method: 'GET',
    path: '/api/memory-folder',
    summary: "The files in the server's folder for dumps",
    // The one folder may hold the dumps of every client.
    access: 'operator',
    response: z.object({
      configured: z.boolean(),
      files: z.array(z.object({ name: z.string(), sizeBytes: z.number(), modifiedAt: timeSchema })),
    }),
  }),
  take: defineEndpoint({
    method: 'POST',
    path: PATH,
    summary: "Take a dump from the server's folder, and analyse it",
    access: 'operator',
    body: z.object({ name: lineSchema('File name', 1024) }),
    response: memoryDumpSchema,
    status: 202,
  }),
  get: defineEndpoint({
    method: 'GET',
    path: `${PATH}/:id`,
    summary: 'A dump, with its progress and custody',
    access: 'viewer',
    response: memoryDumpSchema,
  }),
  bytes: defineEndpoint({
    method: 'GET',
    path: `${PATH}/:id/bytes`,
    summary: 'A part of a dump, for a hex view. Audited',
    access: 'analyst',
    query: byteWindowQuery,
    response: byteWindowSchema,
  }),
  attach: defineEndpoint({
    method: 'POST',
    path: `${PATH}/:id/volatility`,
    summary: 'Attach the JSON that a plugin of Volatility 3 wrote',
    access: 'analyst',
    query: z.object({ name: lineSchema('File name', 1024) }),
    upload: true,
    response: z.object({
      plugin: z.string(),
      records: count,
      skipped: count,
      alerts: count,
      warnings: z.array(z.string()),
    }),
  }),
  cancel: defineEndpoint({
    method: 'POST',
    path: `${PATH}/:id/cancel`,
    summary: "Stop a dump's upload or analysis",
    access: 'analyst',
    response: memoryDumpSchema,
  }),
  repeat: defineEndpoint({
    method: 'POST',
    path: `${PATH}/:id/repeat`,
    summary: "Analyse a dump again, with today's rules and intelligence",
    access: 'analyst',
    response: memoryDumpSchema,
    status: 202,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: `${PATH}/:id`,
    summary: 'Delete a dump and its analysis. Its alerts and events stay',
    access: 'admin',
  }),
};
