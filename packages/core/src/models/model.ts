import { z } from 'zod';
import { severitySchema } from '../alerts/severity';
import { defineEndpoint, defineList } from '../api/endpoint';
import { timeSchema } from '../api/values';

const STATUSES = ['off', 'idle', 'training', 'active'] as const;
const count = z.number().int();
const enabled = z.boolean({ error: 'Enabled must be true or false' });

const parameterSchema = z.object({
  name: z.string(),
  label: z.string(),
  unit: z.string(),
  value: z.number().nullable().describe('Null across organisations, as each has its own'),
  default: z.number(),
  min: z.number(),
  max: z.number(),
});

const modelSchema = z
  .object({
    id: z.string().describe('Its alerts have the detector `model:ID`'),
    name: z.string(),
    type: z.string(),
    description: z.string(),
    status: z.enum(STATUSES).describe('Idle: on, and it has had no events of its kind'),
    note: z.string().describe('What it has seen, or why it is not judging'),
    enabled: z.boolean().describe('Its own switch. Across organisations: in any of them'),
    retraining: z.boolean(),
    retrainingError: z.string().nullable().describe('Why the last retraining failed'),
    progress: z.number().nullable().describe('While it is training, from 0 to 1'),
    accuracy: z
      .number()
      .nullable()
      .describe('The share of its judged alerts that were true or benign. Null with no verdict'),
    judged: count.describe('Alerts with a verdict: the sample behind the accuracy'),
    alerts: count,
    events: count.describe('How many of its kind it has read'),
    lastTrained: timeSchema.nullable().describe('When it last learnt from an event'),
    detectionCapabilities: z.array(z.string()),
    features: z.array(z.string()),
    techniques: z.array(z.string()),
    parameters: z.array(parameterSchema),
  })
  .meta({ id: 'DetectionModel' });
export type DetectionModel = z.infer<typeof modelSchema>;

const changeSchema = z
  .object({
    enabled: enabled.optional(),
    reset: z.boolean().optional().describe('First returns every parameter to its default'),
    parameters: z
      .record(z.string(), z.number({ error: 'Must be a number' }).nullable())
      .optional()
      .describe('By name. Null returns one to its default'),
  })
  .refine((change) => Object.keys(change).length > 0, 'Give enabled, parameters or reset');
export type ModelChange = z.infer<typeof changeSchema>;

const settingsSchema = z
  .object({
    enabled: enabled.describe('AI Threat Detection. Across organisations: in any of them'),
  })
  .meta({ id: 'ModelSettings' });
export type ModelSettings = z.infer<typeof settingsSchema>;

const patternSchema = z
  .object({
    id: z.string(),
    kind: z
      .enum(['chain', 'behaviour'])
      .describe('Several models on one source, or one model on any'),
    name: z.string(),
    description: z.string(),
    severity: severitySchema.describe('The highest of its alerts'),
    confidence: z.number().nullable().describe('The mean of its alerts'),
    indicators: z.array(z.string()).describe('The first ten addresses and names in its alerts'),
    alerts: count,
    query: z.string().describe('Finds them among the unclosed alerts'),
  })
  .meta({ id: 'ThreatPattern' });
export type ThreatPattern = z.infer<typeof patternSchema>;

const patternsSchema = z.object({
  patterns: z.array(patternSchema),
  considered: count.describe('How many of the newest unclosed alerts they are drawn from'),
  total: count,
});
export type ThreatPatterns = z.infer<typeof patternsSchema>;

const PATH = '/api/advanced/ml-models';

export const modelEndpoints = {
  list: defineList({
    path: PATH,
    summary: 'List the detection models, with their state and their accuracy by verdicts',
    access: 'viewer',
    item: modelSchema,
    fields: {
      id: 'keyword',
      name: 'text',
      type: 'text',
      status: STATUSES,
      enabled: 'boolean',
      accuracy: 'number',
      judged: 'number',
      alerts: 'number',
      events: 'number',
      lastTrained: 'time',
    },
    defaultSort: 'name',
  }),
  get: defineEndpoint({
    method: 'GET',
    path: `${PATH}/:id`,
    summary: 'A detection model',
    access: 'viewer',
    response: modelSchema,
  }),
  update: defineEndpoint({
    method: 'PATCH',
    path: `${PATH}/:id`,
    summary: 'Tune a model for the organisation, or turn it on or off',
    access: 'analyst',
    body: changeSchema,
    response: modelSchema,
  }),
  retrain: defineEndpoint({
    method: 'POST',
    path: `${PATH}/:id/retrain`,
    summary: 'Start a job in which a model learns afresh from the stored events',
    access: 'analyst',
    response: modelSchema,
  }),
  patterns: defineEndpoint({
    method: 'GET',
    path: '/api/threat-patterns',
    summary: "What the models' unclosed alerts have in common",
    access: 'viewer',
    response: patternsSchema,
  }),
  settings: defineEndpoint({
    method: 'GET',
    path: '/api/model-settings',
    summary: 'Whether AI Threat Detection is on',
    access: 'viewer',
    response: settingsSchema,
  }),
  configure: defineEndpoint({
    method: 'PUT',
    path: '/api/model-settings',
    summary: 'Turn AI Threat Detection, and so every model, on or off for the organisation',
    access: 'admin',
    body: z.object({ enabled }),
    response: settingsSchema,
  }),
};
