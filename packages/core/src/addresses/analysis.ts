import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { lineSchema, timeSchema } from '../api/values';

export const RISK_LEVELS = ['unknown', 'low', 'medium', 'high', 'critical'] as const;
export type RiskLevel = (typeof RISK_LEVELS)[number];

export const addressAnalysisSchema = z
  .object({
    address: z.string(),
    valid: z.boolean(),
    reason: z.string().nullable().describe('Why the address is not valid'),
    currency: z.string().nullable().describe('A lower-case ticker'),
    network: z.string().nullable(),
    kind: z.string().nullable().describe('Such as `p2wpkh`'),
    riskLevel: z.enum(RISK_LEVELS).describe('`unknown` when there was no list to check'),
    findings: z.array(z.object({ list: z.string(), listedAt: timeSchema, message: z.string() })),
    checked: z.array(z.string()).describe('What the address was checked against'),
    unchecked: z.array(z.string()).describe('What it was not checked against, and why'),
  })
  .meta({ id: 'AddressAnalysis' });
export type AddressAnalysis = z.infer<typeof addressAnalysisSchema>;

export const addressEndpoints = {
  analyze: defineEndpoint({
    method: 'POST',
    path: '/api/advanced/analyze-address',
    summary: 'Validate a cryptocurrency address and screen it against the imported lists',
    access: 'viewer',
    body: z.object({ address: lineSchema('Address', 512) }),
    readOnly: true,
    response: addressAnalysisSchema,
  }),
};
