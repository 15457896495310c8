import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';
import {
  analysisStepSchema,
  detailSchema,
  foundValueSchema,
  reasonSchema,
  yaraMatchSchema,
} from '../samples/report';
import { SAMPLE_VERDICTS } from '../samples/terms';

const count = z.number().int();

const memoryProcessSchema = z.object({
  pid: count,
  parentPid: count.nullable(),
  depth: count.describe('In the tree, whose order the list has'),
  name: z.string(),
  path: z.string().nullable(),
  commandLine: z.string().nullable(),
  startedAt: timeSchema.nullable(),
  exitedAt: timeSchema.nullable(),
  reasons: z.array(reasonSchema),
});
export type MemoryProcess = z.infer<typeof memoryProcessSchema>;

const memoryConnectionSchema = z.object({
  protocol: z.string(),
  localAddress: z.string().nullable(),
  localPort: count.nullable(),
  remoteAddress: z.string().nullable(),
  remotePort: count.nullable(),
  state: z.string().nullable(),
  pid: count.nullable(),
  process: z.string().nullable(),
});
export type MemoryConnection = z.infer<typeof memoryConnectionSchema>;

const embeddedFileSchema = z.object({
  offset: z.number(),
  type: z.string(),
  description: z.string(),
  size: z.number().nullable().describe('As its header says'),
});
export type EmbeddedFile = z.infer<typeof embeddedFileSchema>;

export const memoryAnalysisSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    dumpId: idSchema,
    fileName: z.string(),
    verdict: z.enum(SAMPLE_VERDICTS),
    summary: z.string().describe('The verdict with its chief reason, or the steps behind it'),
    rulesChanged: z.boolean().describe('The YARA rules are no longer those that its scan ran'),
    exploitDetected: z.boolean().describe('Its verdict is malicious'),
    exploitDetails: z.object({ description: z.string(), cve: z.string().nullable() }).nullable(),
    processes: z.array(memoryProcessSchema),
    networkConnections: z.array(memoryConnectionSchema),
    registryKeys: z.array(z.object({ key: z.string(), name: z.string(), data: z.string() })),
    extractedFiles: z.array(embeddedFileSchema),
    maliciousProcesses: z.array(memoryProcessSchema),
    profile: z.string().nullable(),
    alertId: idSchema.nullable(),
    analysisDuration: z.number().nullable().describe('In seconds, of the built-in scan'),
    completedAt: timeSchema,
  })
  .meta({ id: 'MemoryAnalysis' });
export type MemoryAnalysis = z.infer<typeof memoryAnalysisSchema>;

export const memoryAnalysisDetailSchema = memoryAnalysisSchema
  .extend({
    query: z.string().nullable().describe("The hunt for the events made of Volatility's output"),
    reasons: z.array(reasonSchema),
    steps: z.array(analysisStepSchema),
    matches: z.array(yaraMatchSchema),
    values: z.array(foundValueSchema).describe('The listed indicators that it holds'),
    details: z.array(detailSchema).describe('Modules, regions, injected regions, services'),
  })
  .meta({ id: 'MemoryAnalysisDetail' });
export type MemoryAnalysisDetail = z.infer<typeof memoryAnalysisDetailSchema>;

export const memoryAnalysisEndpoints = {
  list: defineList({
    path: '/api/advanced/memory-analyses',
    summary: 'List what was found in each dump',
    access: 'viewer',
    item: memoryAnalysisSchema,
    fields: {
      id: 'keyword',
      dumpId: 'keyword',
      fileName: 'text',
      verdict: SAMPLE_VERDICTS,
      summary: 'text',
      exploitDetected: 'boolean',
      analysisDuration: 'number',
      completedAt: 'time',
    },
    defaultSort: '-completedAt',
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/advanced/memory-analyses/:id',
    summary: 'An analysis of a dump, with its matches, regions and reasons',
    access: 'viewer',
    response: memoryAnalysisDetailSchema,
  }),
};
