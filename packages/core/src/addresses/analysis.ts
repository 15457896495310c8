import { z } from 'zod';
import { defineEndpoint } from '../api/endpoint';
import { idSchema, lineSchema, proseSchema, timeSchema } from '../api/values';
import {
  FINDING_KINDS,
  MAX_ADDRESS_LENGTH,
  MAX_NOTE_LENGTH,
  MAX_SCREENED_AT_ONCE,
  RISK_LEVELS,
} from './terms';

export const unitsSchema = z
  .string()
  .describe('A whole number of the smallest unit, such as satoshis or wei. Exact');

export const addressSchema = lineSchema('Address', MAX_ADDRESS_LENGTH);

export const addressFindingSchema = z.object({
  kind: z.enum(FINDING_KINDS),
  list: z.string(),
  listedAt: timeSchema.describe("The list's own date where it has one, else when it was loaded"),
  subject: z.string().nullable().describe('The sanctioned party, ransomware family or label'),
  riskLevel: z.enum(RISK_LEVELS),
  message: z.string(),
});
export type AddressFinding = z.infer<typeof addressFindingSchema>;

export const addressAnalysisSchema = z
  .object({
    address: z.string().describe('Without the payment URI that it came in'),
    valid: z.boolean(),
    reason: z.string().nullable().describe('Why the address is not valid'),
    currency: z.string().nullable().describe('A lower-case ticker'),
    network: z.string().nullable(),
    kind: z.string().nullable().describe('Such as `p2wpkh`'),
    requestedAmount: z.string().nullable().describe('In coins, as its payment URI asks'),
    riskLevel: z.enum(RISK_LEVELS).describe('`unknown` when there was no list to check'),
    findings: z.array(addressFindingSchema),
    checked: z.array(z.string()).describe('What the address was checked against'),
    unchecked: z.array(z.string()).describe('What it was not checked against, and why'),
  })
  .meta({ id: 'AddressAnalysis' });
export type AddressAnalysis = z.infer<typeof addressAnalysisSchema>;

export const trackedAnalysisSchema = addressAnalysisSchema
  .extend({
    walletId: idSchema
      .nullable()
      .describe('Null when it is not tracked: it is invalid, or the caller may only look'),
  })
  .meta({ id: 'TrackedAddressAnalysis' });
export type TrackedAnalysis = z.infer<typeof trackedAnalysisSchema>;

export const addressEndpoints = {
  analyze: defineEndpoint({
    method: 'POST',
    path: '/api/advanced/analyze-address',
    summary: 'Validate and screen an address, and track its wallet. No third party is told',
    access: 'viewer',
    body: z.object({ address: addressSchema }),
    readOnly: true,
    response: trackedAnalysisSchema,
  }),
  screen: defineEndpoint({
    method: 'POST',
    path: '/api/address-screenings',
    summary: 'Validate and screen many addresses, storing nothing',
    access: 'viewer',
    body: z.object({ addresses: z.array(addressSchema).min(1).max(MAX_SCREENED_AT_ONCE) }),
    readOnly: true,
    response: z.array(addressAnalysisSchema),
  }),
  find: defineEndpoint({
    method: 'POST',
    path: '/api/address-screenings/text',
    summary:
      'Find the addresses in a text, such as a ransom note, and screen them, storing nothing',
    access: 'viewer',
    body: z.object({ text: proseSchema('Text', MAX_NOTE_LENGTH) }),
    readOnly: true,
    response: z.array(addressAnalysisSchema),
  }),
};
