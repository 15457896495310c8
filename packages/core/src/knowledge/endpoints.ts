import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { lineSchema } from '../api/values';
import { TLP_LEVELS } from '../indicators/tlp';
import { actorSchema, entityDetailSchema, entitySchema } from './entity';
import { graphSchema } from './graph';
import { ENTITY_TYPES, HARMS, MAX_ENTITY_INDICATORS } from './terms';

const NAMED = { id: 'keyword', name: 'text', externalId: 'keyword', sources: 'text' } as const;
const OPERATING = {
  ...NAMED,
  aliases: 'text',
  country: 'keyword',
  targets: 'keyword',
  techniques: 'text',
  activities: HARMS,
  active: 'boolean',
  confidence: 'number',
  firstSeen: 'time',
  lastActivity: 'time',
} as const;

const coverageSchema = z.object({
  percent: z.number().nullable(),
  reason: z.string().nullable().describe('Why there is no percentage'),
  covered: z.number().int().nullable(),
  techniques: z.number().int(),
});
export type Coverage = z.infer<typeof coverageSchema>;

const tallySchema = z.array(z.object({ name: z.string(), count: z.number().int() }));
export type Tally = z.infer<typeof tallySchema>;

const summarySchema = z.object({
  intelligenceScore: coverageSchema.describe("Of all actors' techniques, what rules cover"),
  surveillanceLevel: coverageSchema.describe('The same for the actors that have `activities`'),
  tactics: tallySchema.describe('Techniques by tactic, in the order of an attack'),
  origins: tallySchema.describe('The actors that have `activities`, by country'),
  targets: tallySchema.describe('The same actors, by target'),
});
export type KnowledgeSummary = z.infer<typeof summarySchema>;

const attributedSchema = z.object({
  ioc: z.string().describe('In normal form, not defanged'),
  relation: z.string().describe('To the entity: such as `indicates` or `attributed to`'),
  sources: z.array(z.string()),
});
export type AttributedIndicator = z.infer<typeof attributedSchema>;

export const knowledgeEndpoints = {
  actors: defineList({
    path: '/api/actors',
    summary: 'List threat actors',
    access: 'viewer',
    item: actorSchema,
    fields: OPERATING,
    defaultSort: '-techniques',
  }),
  campaigns: defineList({
    path: '/api/advanced/apt-campaigns',
    summary: 'List campaigns',
    access: 'viewer',
    item: entitySchema,
    fields: { ...OPERATING, group: 'text', description: 'text' },
    defaultSort: '-lastActivity',
  }),
  techniques: defineList({
    path: '/api/techniques',
    summary: 'List the techniques that are not retired',
    access: 'viewer',
    item: entitySchema,
    fields: { ...NAMED, tactics: 'keyword', actors: 'number' },
    defaultSort: 'externalId',
  }),
  software: defineList({
    path: '/api/software',
    summary: 'List malware and tools',
    access: 'viewer',
    item: entitySchema,
    fields: {
      ...NAMED,
      type: ['malware', 'tool'],
      aliases: 'text',
      techniques: 'text',
      actors: 'number',
    },
    defaultSort: '-actors',
  }),
  feed: defineList({
    path: '/api/intel-feed',
    summary: 'List reports, and what sources last wrote of actors and campaigns',
    access: 'viewer',
    item: entitySchema,
    fields: {
      ...NAMED,
      type: ['report', 'campaign', 'actor'],
      description: 'text',
      tlp: TLP_LEVELS,
      confidence: 'number',
      publishedAt: 'time',
    },
    defaultSort: '-publishedAt',
  }),
  summary: defineEndpoint({
    method: 'GET',
    path: '/api/knowledge/summary',
    summary: 'Count techniques and actors, and measure what rules cover',
    access: 'viewer',
    response: summarySchema,
  }),
  indicatorGraph: defineEndpoint({
    method: 'GET',
    path: '/api/advanced/threat-intelligence/graph',
    summary: 'What lies within two steps of an indicator',
    access: 'viewer',
    query: z.object({ value: lineSchema('Value', 4096) }),
    response: graphSchema,
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/entities/:id',
    summary:
      'An entity by id, STIX id, ATT&CK id, name or alias. A revoked one gives its successor',
    access: 'viewer',
    query: z.object({ type: z.enum(ENTITY_TYPES).optional() }),
    response: entityDetailSchema,
  }),
  indicators: defineEndpoint({
    method: 'GET',
    path: '/api/entities/:id/indicators',
    summary: `Up to ${MAX_ENTITY_INDICATORS} of the indicators that sources tie to an entity`,
    access: 'viewer',
    response: z.array(attributedSchema),
  }),
  graph: defineEndpoint({
    method: 'GET',
    path: '/api/entities/:id/graph',
    summary: 'What lies within two steps of an entity',
    access: 'viewer',
    response: graphSchema,
  }),
};
