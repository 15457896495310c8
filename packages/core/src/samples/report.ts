import { z } from 'zod';
import { severitySchema } from '../alerts/severity';
import { STEP_OUTCOMES } from './terms';

export const analysisStepSchema = z.object({
  name: z.string().describe('Such as "YARA" or "Office macros"'),
  outcome: z.enum(STEP_OUTCOMES),
  detail: z.string().nullable().describe('Why it did not finish, or what it had to work with'),
});
export type AnalysisStep = z.infer<typeof analysisStepSchema>;

export const reasonSchema = z.object({
  id: z.string().describe('Of the check, rule or indicator'),
  step: z.string(),
  severity: severitySchema.describe('High or critical is malicious; medium is suspicious'),
  message: z.string(),
  category: z.string().nullable().describe('Such as `phishing` or `downloader`'),
  techniques: z.array(z.string()),
});
export type Reason = z.infer<typeof reasonSchema>;

export const STRING_ENCODINGS = ['ascii', 'utf-16'] as const;

export const foundValueSchema = z.object({
  type: z.string().describe("An indicator's type"),
  value: z.string().describe('In normal form'),
  offset: z.number().nullable().describe('Of the first. Null when it was packed or encoded'),
  encoding: z.enum(STRING_ENCODINGS).nullable(),
  count: z.number().int(),
  listedBy: z.array(z.string()).describe('The sources of intelligence that list it'),
  events: z.number().int().nullable().describe('Stored events that hold it. Null if not hunted'),
});
export type FoundValue = z.infer<typeof foundValueSchema>;

export const yaraMatchSchema = z.object({
  rule: z.string(),
  ruleId: z.string(),
  description: z.string().nullable(),
  author: z.string().nullable(),
  severity: severitySchema,
  tags: z.array(z.string()),
  patterns: z.array(z.object({ name: z.string(), offset: z.number(), length: z.number().int() })),
});
export type YaraMatch = z.infer<typeof yaraMatchSchema>;

const cellSchema = z.union([z.string(), z.number(), z.boolean(), z.null()]);

/** One shape for what every kind of file has to tell, so that each client draws it once. */
export const detailSchema = z.object({
  id: z.string().describe('Such as `pe.sections` or `mail.route`'),
  title: z.string(),
  facts: z.array(z.object({ name: z.string(), value: cellSchema })).optional(),
  table: z.object({ columns: z.array(z.string()), rows: z.array(z.array(cellSchema)) }).optional(),
  text: z.string().optional().describe('A macro, a script or a decoded command'),
  omitted: z.number().int().optional().describe('Rows or characters past the limit'),
});
export type Detail = z.infer<typeof detailSchema>;

export const fileReportSchema = z
  .object({
    index: z.number().int().describe('0 is the sample itself'),
    parent: z.number().int().nullable().describe('The archive, mail or document that held it'),
    name: z.string(),
    size: z.number().int(),
    type: z.string().describe('By content, such as `pe` or `pdf`'),
    typeName: z.string(),
    md5: z.string(),
    sha1: z.string(),
    sha256: z.string(),
    imphash: z.string().nullable(),
    entropy: z.number().describe('Bits per byte'),
    details: z.array(detailSchema),
    values: z.array(foundValueSchema),
    matches: z.array(yaraMatchSchema),
    reasons: z.array(reasonSchema),
    steps: z.array(analysisStepSchema),
  })
  .meta({ id: 'FileReport' });
export type FileReport = z.infer<typeof fileReportSchema>;

export const DEFAULT_WINDOW_BYTES = 512;
export const MAX_WINDOW_BYTES = 65_536;

export const byteWindowQuery = z.object({
  offset: z.coerce.number<number>().int().min(0).default(0),
  length: z.coerce
    .number<number>()
    .int()
    .min(1)
    .max(MAX_WINDOW_BYTES)
    .default(DEFAULT_WINDOW_BYTES),
});

export const byteWindowSchema = z
  .object({
    offset: z.number(),
    size: z.number().describe('Of the whole file'),
    base64: z.string(),
  })
  .meta({ id: 'ByteWindow' });
export type ByteWindow = z.infer<typeof byteWindowSchema>;
