import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { timeSchema, wholeNumberSchema } from '../api/values';
import { addressFindingSchema, addressSchema, unitsSchema } from './analysis';
import { RISK_LEVELS, TRACE_DEFAULTS, TRACE_LIMITS } from './terms';

/** Why funds were followed no further from an address. */
const TRACE_ENDS = ['labelled', 'unspent', 'mixing', 'hops', 'budget', 'failed'] as const;

const traceNodeSchema = z.object({
  address: z.string(),
  hop: z.number().int(),
  tracedUnits: unitsSchema.describe('How much of the traced funds is taken to have reached it'),
  riskLevel: z.enum(RISK_LEVELS),
  findings: z.array(addressFindingSchema),
  end: z.enum(TRACE_ENDS).nullable().describe('Null where all of it was followed onwards'),
});
export type TraceNode = z.infer<typeof traceNodeSchema>;

const traceEdgeSchema = z.object({
  from: z.string(),
  to: z.string(),
  hash: z.string(),
  tracedUnits: unitsSchema,
  timestamp: timeSchema.nullable().describe('Null while unconfirmed'),
  mixing: z.boolean(),
});
export type TraceEdge = z.infer<typeof traceEdgeSchema>;

export const traceSchema = z
  .object({
    address: z.string(),
    currency: z.string(),
    explorer: z.string(),
    nodes: z.array(traceNodeSchema).describe('The first is the address itself'),
    edges: z.array(traceEdgeSchema),
    exposures: z.array(
      z.object({
        address: z.string(),
        finding: addressFindingSchema,
        tracedUnits: unitsSchema,
        share: z.number().describe('Of all that the address sent, from 0 to 1'),
        path: z.array(z.string()).describe('Addresses, from the first to this one'),
      }),
    ),
    method: z.string().describe('The heuristic behind the amounts, in a sentence'),
    requests: z.number().int(),
    complete: z.boolean().describe('False when the budget or a failure left funds unfollowed'),
    warnings: z.array(z.string()),
  })
  .meta({ id: 'FundsTrace' });
export type FundsTrace = z.infer<typeof traceSchema>;

const traceRequestSchema = z.object({
  address: addressSchema,
  hops: wholeNumberSchema('Hops', 1, TRACE_LIMITS.hops).default(TRACE_DEFAULTS.hops),
  requests: wholeNumberSchema('Requests', 1, TRACE_LIMITS.requests).default(
    TRACE_DEFAULTS.requests,
  ),
});
export type TraceRequest = z.output<typeof traceRequestSchema>;

export const traceEndpoints = {
  run: defineEndpoint({
    method: 'POST',
    path: '/api/fund-traces',
    summary: 'Follow what an address sent. The explorer is told each address on the way',
    access: 'analyst',
    body: traceRequestSchema,
    response: traceSchema,
  }),
};
