import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';
import { eventSchema } from '../events/event';
import { dnsQuerySchema } from './lookup';
import { suspicionShape, trafficFilters } from './selection';
import { networkThreatSchema } from './threat';

const ENCRYPTIONS = ['unknown', 'plain', 'encrypted'] as const;

export const networkSessionSchema = z
  .object({
    id: z.string().describe('The `event.id` of its flow'),
    organisationId: idSchema,
    startTime: timeSchema,
    duration: z.number().nullable().describe('In seconds, from its first packet to its last'),
    protocol: z.string().nullable().describe('Of the application if known, else the transport'),
    transport: z.string().nullable(),
    sourceIP: z.string().nullable(),
    sourcePort: z.number().nullable(),
    destinationIP: z.string().nullable(),
    destinationPort: z.number().nullable(),
    bytesTransferred: z.number().nullable(),
    bytesSent: z.number().nullable(),
    bytesReceived: z.number().nullable(),
    packetCount: z.number().nullable(),
    state: z.string().nullable().describe("In its source's own words"),
    encrypted: z.boolean().describe('False too when nothing says: see `encryption`'),
    encryption: z.enum(ENCRYPTIONS),
    communityId: z.string().nullable(),
    dataset: z.string(),
    captured: z.boolean().describe('It came from a capture, and so has a stream and a pcap'),
    continued: z.boolean().describe('What a grown capture added to an earlier session'),
    ...suspicionShape,
  })
  .meta({ id: 'NetworkSession' });
export type NetworkSession = z.infer<typeof networkSessionSchema>;

export const networkSessionDetailSchema = networkSessionSchema
  .extend({
    capture: z.string().nullable().describe('The name of the file that it was captured in'),
    lookup: dnsQuerySchema
      .nullable()
      .describe("The source's last lookup, in the day before, that gave the destination"),
    records: z.array(eventSchema).describe('Its first 200 DNS, TLS, HTTP, SSH and other records'),
    recordCount: z.number().int(),
    threats: z.array(networkThreatSchema),
  })
  .meta({ id: 'NetworkSessionDetail' });
export type NetworkSessionDetail = z.infer<typeof networkSessionDetailSchema>;

export const networkSessionEndpoints = {
  list: defineList({
    path: '/api/advanced/network-sessions',
    summary: 'List the conversations of captures, Zeek and Suricata',
    access: 'viewer',
    item: networkSessionSchema,
    filters: trafficFilters,
    fields: {
      id: 'keyword',
      startTime: 'time',
      protocol: 'keyword',
      transport: 'keyword',
      sourceIP: 'ip',
      sourcePort: 'number',
      destinationIP: 'ip',
      destinationPort: 'number',
      bytesTransferred: 'number',
      bytesSent: 'number',
      bytesReceived: 'number',
      packetCount: 'number',
      encrypted: 'boolean',
      encryption: ENCRYPTIONS,
      communityId: 'keyword',
      dataset: 'keyword',
      suspicious: 'boolean',
      reason: 'text',
    },
    defaultSort: '-startTime',
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/advanced/network-sessions/:id',
    summary: 'A session with its records, its alerts and the lookup that led to it',
    access: 'viewer',
    response: networkSessionDetailSchema,
  }),
};
