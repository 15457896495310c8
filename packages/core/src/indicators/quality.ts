import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, proseSchema, timeSchema } from '../api/values';
import { INDICATOR_TYPES, MAX_LOOKUP_VALUES } from './indicator';

/**
 * `allowed` also covers subdomains and the addresses of a network; `false-positive` only the value.
 * `alert` makes a listed value active although it is context, expired or on a warning list.
 */
export const MARK_KINDS = ['false-positive', 'allowed', 'alert'] as const;
export type MarkKind = (typeof MARK_KINDS)[number];

export const indicatorMarkSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    type: z.enum(INDICATOR_TYPES),
    ioc: z.string(),
    kind: z.enum(MARK_KINDS),
    note: z.string(),
    markedBy: z.string(),
    markedAt: timeSchema,
  })
  .meta({ id: 'IndicatorMark' });
export type IndicatorMark = z.infer<typeof indicatorMarkSchema>;

const newMarksSchema = z.object({
  values: z.array(z.string().max(4096)).min(1, 'Give at least one value').max(MAX_LOOKUP_VALUES),
  kind: z.enum(MARK_KINDS, { error: `Kind must be one of ${MARK_KINDS.join(', ')}` }),
  note: proseSchema('Note', 500).default(''),
});
export type NewMarks = z.output<typeof newMarksSchema>;

export const indicatorMarkEndpoints = {
  list: defineList({
    path: '/api/indicator-marks',
    summary: "List an organisation's allow list and its other rulings on indicators",
    access: 'viewer',
    item: indicatorMarkSchema,
    fields: {
      type: INDICATOR_TYPES,
      ioc: 'keyword',
      kind: MARK_KINDS,
      note: 'text',
      markedBy: 'keyword',
      markedAt: 'time',
    },
    defaultSort: '-markedAt',
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/indicator-marks',
    summary: 'Rule on values, in place of any earlier ruling. They need not be listed yet',
    access: 'analyst',
    body: newMarksSchema,
    response: z.array(indicatorMarkSchema),
    status: 201,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/indicator-marks/:id',
    summary: 'Take a ruling back',
    access: 'analyst',
  }),
};

export const warningListSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema.nullable().describe('Null when shared by the whole install'),
    name: z.string(),
    description: z.string(),
    source: z.string(),
    size: z.number().int(),
    updatedAt: timeSchema,
  })
  .meta({ id: 'WarningList' });
export type WarningList = z.infer<typeof warningListSchema>;

export const warningListEndpoints = {
  list: defineList({
    path: '/api/warning-lists',
    summary: 'List the imported lists of harmless values, which open no alert',
    access: 'viewer',
    item: warningListSchema,
    fields: {
      name: 'text',
      description: 'text',
      source: 'text',
      size: 'number',
      updatedAt: 'time',
    },
    defaultSort: 'name',
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/warning-lists/:id',
    summary: "Delete one of the organisation's own warning lists",
    access: 'analyst',
  }),
};
