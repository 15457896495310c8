import { z } from 'zod';
import { idSchema, timeSchema } from '../api/values';
import { tlpSchema } from '../indicators/tlp';
import { ACTIVE_WITHIN_DAYS, ENTITY_TYPES, HARMS } from './terms';

const names = z.array(z.string());

const mentionSchema = z.object({
  id: idSchema,
  type: z.enum(ENTITY_TYPES),
  name: z.string(),
  externalId: z.string().nullable().describe('Such as T1566.001 or G0007'),
});
export type EntityMention = z.infer<typeof mentionSchema>;

export const entitySchema = mentionSchema
  .extend({
    organisationId: idSchema.nullable().describe('Null when shared by the whole install'),
    refs: names.describe('Its STIX ids and MISP uuids'),
    aliases: names,
    description: z.string().nullable(),
    group: z.string().nullable().describe('The actors that a campaign is attributed to'),
    country: z
      .string()
      .nullable()
      .describe("Where it, or a campaign's group, is said to come from: ISO 3166-1 alpha-2"),
    targets: names.describe('The sectors and countries that it is said to aim at'),
    techniques: names.describe("Those that it uses; an actor's include its campaigns'"),
    tactics: names,
    activities: z
      .array(z.enum(HARMS))
      .describe("The harms that sources ascribe to an actor, or to a campaign's group"),
    active: z
      .boolean()
      .nullable()
      .describe(
        `A source dates its activity within the last ${ACTIVE_WITHIN_DAYS} days. Null when none says when it was last seen`,
      ),
    confidence: z.number().nullable().describe('From 0 to 1, as a source states it'),
    tlp: tlpSchema.nullable(),
    firstSeen: timeSchema.nullable(),
    lastActivity: timeSchema.nullable().describe("An actor's includes its campaigns'"),
    publishedAt: timeSchema.nullable().describe('When a source wrote or last revised it'),
    actors: z.number().int().describe('How many actors use it'),
    sources: names,
  })
  .meta({ id: 'Entity' });
export type KnownEntity = z.infer<typeof entitySchema>;

const groundSchema = z.object({
  activity: z.enum(HARMS),
  words: z.string().describe("The source's own"),
  source: z.string(),
});
export type Ground = z.infer<typeof groundSchema>;

export const actorSchema = entitySchema
  .extend({ grounds: z.array(groundSchema).describe('Why it has each of its activities') })
  .meta({ id: 'Actor' });
export type KnownActor = z.infer<typeof actorSchema>;

export const entityDetailSchema = actorSchema
  .extend({
    motives: names,
    links: names,
    retired: z.boolean().describe('Its source withdrew it, and names no successor'),
    replaces: mentionSchema.nullable().describe('The revoked one that was asked for'),
    citations: z.array(
      z.object({
        source: z.string(),
        credit: z.string().nullable(),
        country: z.string().nullable().describe('The origin that this source states'),
        modified: timeSchema.nullable(),
        receivedAt: timeSchema,
      }),
    ),
    related: z.array(mentionSchema.extend({ relation: z.string(), sources: names })),
    namesakes: z
      .array(mentionSchema.extend({ shared: names, sources: names }))
      .describe('Other actors that go by one of its names. They may or may not be the same'),
  })
  .meta({ id: 'EntityDetail' });
export type EntityDetail = z.infer<typeof entityDetailSchema>;
