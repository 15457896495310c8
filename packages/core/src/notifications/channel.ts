import { z } from 'zod';
import { SEVERITIES, severitySchema } from '../alerts/severity';
import { defineEndpoint, defineList, MAX_QUERY_LENGTH } from '../api/endpoint';
import { idSchema, lineSchema, proseSchema, timeSchema } from '../api/values';
import { DESTINATION_SCHEMAS } from './destination';
import { CHANNEL_KINDS } from './kinds';

const REMINDER_RANGE = 'Reminder must be 0 for none, or up to 10,080 minutes';

const MAX_NAMES = 50;

const namesSchema = (label: string): z.ZodArray<z.ZodString> =>
  z
    .array(lineSchema(`Each of ${label}`, 100), { error: `${label} must be a list` })
    .max(MAX_NAMES, `${label} may list at most ${MAX_NAMES}`);

const routing = {
  name: lineSchema('Name', 100),
  enabled: z.boolean(),
  minSeverity: severitySchema,
  detectors: namesSchema('Detectors').describe(
    'Only alerts from one of these; a final `*` is any ending',
  ),
  tags: namesSchema('Tags').describe('Only alerts with one of these; a final `*` is any ending'),
  filter: proseSchema('Filter', MAX_QUERY_LENGTH).describe(
    'A query over alerts, such as `category:outage`',
  ),
  everyOrganisation: z.boolean().describe("For the operator: the clients' alerts too"),
  recoveries: z.boolean().describe('Also say when an alert that was sent closes'),
  reminderMinutes: z
    .int({ error: REMINDER_RANGE })
    .min(0, REMINDER_RANGE)
    .max(10_080, REMINDER_RANGE),
  messages: z.boolean().describe('For the operator: what the contact and support forms receive'),
};

export const ROUTING_DEFAULTS = {
  enabled: true,
  minSeverity: 'medium',
  detectors: [] as string[],
  tags: [] as string[],
  filter: '',
  everyOrganisation: false,
  recoveries: true,
  reminderMinutes: 0,
  messages: false,
} as const;

export const channelChangesSchema = z.object(routing).partial();
export type ChannelChanges = z.output<typeof channelChangesSchema>;

const { email, webhook, slack, teams, discord, telegram, ntfy, pagerduty } = DESTINATION_SCHEMAS;
const routed = channelChangesSchema.shape;

export const newChannelSchema = z.discriminatedUnion(
  'kind',
  [
    email.extend({ ...routed, kind: z.literal('email') }),
    webhook.extend({ ...routed, kind: z.literal('webhook') }),
    slack.extend({ ...routed, kind: z.literal('slack') }),
    teams.extend({ ...routed, kind: z.literal('teams') }),
    discord.extend({ ...routed, kind: z.literal('discord') }),
    telegram.extend({ ...routed, kind: z.literal('telegram') }),
    ntfy.extend({ ...routed, kind: z.literal('ntfy') }),
    pagerduty.extend({ ...routed, kind: z.literal('pagerduty') }),
  ],
  { error: `Kind must be one of ${CHANNEL_KINDS.join(', ')}` },
);
export type NewChannel = z.output<typeof newChannelSchema>;

export const DELIVERY_STATUSES = ['queued', 'sent', 'failed'] as const;

export const channelSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    kind: z.enum(CHANNEL_KINDS),
    host: z.string().describe('The only part of its destination that is shown'),
    ...routing,
    lastAttemptAt: timeSchema.nullable(),
    lastError: z.string().nullable().describe('Of the last attempt'),
    createdAt: timeSchema,
  })
  .meta({ id: 'Channel' });
export type Channel = z.infer<typeof channelSchema>;

export const deliverySchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    channelId: idSchema,
    channelName: z.string(),
    title: z.string(),
    status: z.enum(DELIVERY_STATUSES),
    attempts: z.number().int(),
    error: z.string().nullable(),
    createdAt: timeSchema,
    nextAttemptAt: timeSchema.nullable(),
    sentAt: timeSchema.nullable(),
  })
  .meta({ id: 'Delivery' });
export type Delivery = z.infer<typeof deliverySchema>;

export const channelEndpoints = {
  list: defineList({
    path: '/api/channels',
    summary: 'List notification channels',
    access: 'admin',
    item: channelSchema,
    fields: {
      id: 'keyword',
      name: 'text',
      kind: CHANNEL_KINDS,
      host: 'keyword',
      enabled: 'boolean',
      minSeverity: SEVERITIES,
      detectors: 'keyword',
      tags: 'keyword',
      lastAttemptAt: 'time',
      lastError: 'text',
    },
    defaultSort: 'name',
  }),
  create: defineEndpoint({
    method: 'POST',
    path: '/api/channels',
    summary: 'Add a channel',
    access: 'admin',
    proof: 'direct',
    body: newChannelSchema,
    response: channelSchema,
    status: 201,
  }),
  update: defineEndpoint({
    method: 'PATCH',
    path: '/api/channels/:id',
    summary: 'Change what a channel is told. For another destination, add another channel',
    access: 'admin',
    body: channelChangesSchema,
    response: channelSchema,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/channels/:id',
    summary: 'Delete a channel, with its deliveries',
    access: 'admin',
  }),
  test: defineEndpoint({
    method: 'POST',
    path: '/api/channels/:id/test',
    summary: 'Send a test message now, once',
    access: 'admin',
    response: deliverySchema,
  }),
};

export const deliveryEndpoints = {
  list: defineList({
    path: '/api/deliveries',
    summary: 'List what was sent, is waiting or failed',
    access: 'admin',
    item: deliverySchema,
    fields: {
      id: 'keyword',
      channelId: 'keyword',
      channelName: 'text',
      title: 'text',
      status: DELIVERY_STATUSES,
      attempts: 'number',
      error: 'text',
      createdAt: 'time',
    },
    defaultSort: '-createdAt',
  }),
};
