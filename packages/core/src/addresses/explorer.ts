import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, timeSchema, webAddressSchema } from '../api/values';
import { EXPLORER_KINDS } from './terms';

export const explorerSchema = z
  .object({
    id: idSchema,
    kind: z.enum(EXPLORER_KINDS),
    name: z.string(),
    currency: z.string(),
    network: z.string(),
    url: z.string(),
    hasKey: z.boolean(),
    hosted: z.boolean().describe('Run by someone else, who learns each address that is asked for'),
    automatic: z.boolean().describe('Asked about every tracked wallet, without anyone asking'),
    lastAnswerAt: timeSchema.nullable(),
    lastError: z.string().nullable(),
  })
  .meta({ id: 'Explorer' });
export type Explorer = z.infer<typeof explorerSchema>;

const explorerSettingsSchema = z.object({
  kind: z.enum(EXPLORER_KINDS, { error: 'Kind must be esplora or blockscout' }),
  url: webAddressSchema('Address').refine(
    (url) => !/[?#]/.test(url),
    'Address must not hold a query, which everyone would see. Give a key as the key',
  ),
  network: z.enum(['mainnet', 'testnet', 'regtest']).default('mainnet'),
  key: lineSchema('Key', 512)
    .nullable()
    .optional()
    .describe('Left out, the key stored for that server stays'),
  hosted: z.boolean().default(true),
  automatic: z.boolean().optional().describe('By default, only an explorer of your own is'),
});
export type ExplorerSettings = z.output<typeof explorerSettingsSchema>;

export const explorerEndpoints = {
  list: defineList({
    path: '/api/explorers',
    summary: 'List the explorers from which blockchains are read',
    access: 'viewer',
    item: explorerSchema,
    fields: { id: 'keyword', kind: EXPLORER_KINDS, network: 'keyword', hosted: 'boolean' },
    defaultSort: 'kind',
  }),
  set: defineEndpoint({
    method: 'POST',
    path: '/api/explorers',
    summary: 'Set the explorer of a chain, in place of any that it had',
    access: 'operator',
    body: explorerSettingsSchema,
    response: explorerSchema,
    status: 201,
  }),
  test: defineEndpoint({
    method: 'POST',
    path: '/api/explorers/:id/test',
    summary: 'Ask an explorer for its newest block, naming no address',
    access: 'operator',
    readOnly: true,
    response: z.object({ ok: z.boolean(), detail: z.string() }),
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/explorers/:id',
    summary: 'Remove an explorer. What was read from it stays',
    access: 'operator',
  }),
};
