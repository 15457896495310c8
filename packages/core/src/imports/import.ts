import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema } from '../api/values';

export const IMPORT_STATUSES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;

/** What a log's times may leave unsaid. */
export const ASSUMPTIONS = ['year', 'zone'] as const;

export const importSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    file: z.string(),
    format: z.string(),
    sha256: z.string(),
    size: z.number().int().describe('Bytes'),
    status: z.enum(IMPORT_STATUSES),
    progress: z.number().describe('From 0 to 1'),
    records: z.number().int().describe('What loaded'),
    duplicates: z.number().int().describe('Records that an earlier import had already stored'),
    skipped: z.number().int().describe('Lines that could not be read'),
    alerts: z.number().int().describe('Alerts opened or updated'),
    warnings: z.array(z.string()),
    assumed: z
      .array(z.enum(ASSUMPTIONS))
      .describe(
        'What its times did not name. The same file, sent again with another, replaces its events',
      ),
    error: z.string().nullable(),
    createdBy: z.string(),
    createdAt: timeSchema,
    finishedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Import' });
export type Import = z.infer<typeof importSchema>;

export const importFormatSchema = z
  .object({
    id: z.string(),
    title: z.string(),
    holds: z.enum(['events', 'indicators', 'rules', 'samples']),
  })
  .meta({ id: 'ImportFormat' });
export type ImportFormat = z.infer<typeof importFormatSchema>;

const NOT_A_YEAR = 'The year must be one such as 2025, from 1970 on';

const uploadQuery = z.object({
  name: lineSchema('File name', 1024),
  as: z.string().max(64).optional().describe('A format, in place of detecting it'),
  tz: z.string().max(64).optional().describe('The zone of times that name none; UTC by default'),
  year: z.coerce
    .number<number>(NOT_A_YEAR)
    .int(NOT_A_YEAR)
    .min(1970, NOT_A_YEAR)
    .max(2999, NOT_A_YEAR)
    .optional()
    .describe("For times that name no year: that of the log's first record"),
  modified: timeSchema
    .optional()
    .describe('When the file was last written, from which a missing year is inferred'),
});
export type UploadOptions = z.output<typeof uploadQuery>;

export const importEndpoints = {
  list: defineList({
    path: '/api/imports',
    summary: 'List imported files',
    access: 'viewer',
    item: importSchema,
    fields: {
      id: 'keyword',
      file: 'text',
      format: 'keyword',
      sha256: 'keyword',
      status: IMPORT_STATUSES,
      size: 'number',
      records: 'number',
      skipped: 'number',
      alerts: 'number',
      createdBy: 'text',
      createdAt: 'time',
    },
    defaultSort: '-createdAt',
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/imports/:id',
    summary: 'An import, with its progress or result',
    access: 'viewer',
    ingest: true,
    response: importSchema,
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/imports',
    summary: 'Store a file and start reading it',
    access: 'analyst',
    query: uploadQuery,
    upload: true,
    ingest: true,
    response: importSchema,
    status: 202,
  }),
  cancel: defineEndpoint({
    method: 'POST',
    path: '/api/imports/:id/cancel',
    summary: 'Stop an import; nothing of it is kept',
    access: 'analyst',
    response: importSchema,
  }),
  detect: defineEndpoint({
    method: 'POST',
    path: '/api/import-formats/detect',
    summary: 'Tell the format of a file from its start, storing nothing',
    access: 'analyst',
    query: uploadQuery,
    upload: true,
    ingest: true,
    readOnly: true,
    response: importFormatSchema,
  }),
  formats: defineEndpoint({
    method: 'GET',
    path: '/api/import-formats',
    summary: 'The formats that can be imported',
    access: 'viewer',
    response: z.array(importFormatSchema),
  }),
};
