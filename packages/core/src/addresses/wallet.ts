import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, lineSchema, proseSchema, timeSchema } from '../api/values';
import { addressFindingSchema, unitsSchema } from './analysis';
import { HISTORY_STATES, RISK_LEVELS } from './terms';

const count = z.number().int();

export const cryptoWalletSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    address: z.string(),
    currency: z.string().describe('A lower-case ticker'),
    network: z.string(),
    kind: z.string(),
    riskLevel: z.enum(RISK_LEVELS),
    suspicious: z.boolean().describe('Its risk is high or critical'),
    findings: z.array(addressFindingSchema),
    checked: z.array(z.string()),
    unchecked: z.array(z.string()),
    screenedAt: timeSchema,
    history: z.enum(HISTORY_STATES),
    historyNote: z.string().nullable().describe('Why the history is missing, stale or partial'),
    historyReadAt: timeSchema.nullable(),
    explorer: z
      .object({ name: z.string(), hosted: z.boolean() })
      .nullable()
      .describe('Who is, or would be, asked for its history'),
    balance: z.number().nullable().describe('In coins, rounded. Null until the history is read'),
    balanceUnits: unitsSchema.nullable(),
    unconfirmedUnits: unitsSchema.nullable().describe('What unconfirmed transactions would add'),
    transactionCount: count.nullable(),
    firstSeen: timeSchema.nullable().describe('Its first transaction'),
    lastActivity: timeSchema.nullable(),
    tags: z.array(z.string()).describe('What its findings call it, and `ownTags`'),
    ownTags: z.array(z.string()),
    note: z.string(),
    linkedAddresses: z.array(z.string()).describe('Spent together with it, outside CoinJoins'),
    caseId: idSchema.nullable().describe('The case to which its ransomware payments go'),
    addedBy: z.string(),
    addedAt: timeSchema,
  })
  .meta({ id: 'CryptoWallet' });
export type CryptoWallet = z.infer<typeof cryptoWalletSchema>;

export const cryptoSummarySchema = z
  .object({
    wallets: count,
    highRisk: count.describe('Wallets whose risk is high or critical'),
    unscreened: count.describe('Wallets whose risk is unknown'),
    withoutHistory: count.describe('Wallets whose transactions are in none of these figures'),
    transactions: count,
    suspiciousTransactions: count,
    mixing: count,
    ransomwarePayments: count,
    ransomUsd: z.number().nullable().describe('Null when there are payments and none has a rate'),
    unpricedPayments: count,
  })
  .meta({ id: 'CryptoSummary' });
export type CryptoSummary = z.infer<typeof cryptoSummarySchema>;

const walletChangeSchema = z
  .object({
    ownTags: z.array(lineSchema('Tag', 40)).max(20),
    note: proseSchema('Note', 2000),
    caseId: idSchema.nullable(),
  })
  .partial();
export type WalletChange = z.output<typeof walletChangeSchema>;

export const cryptoWalletEndpoints = {
  list: defineList({
    path: '/api/advanced/crypto-wallets',
    summary: 'List the tracked wallets',
    access: 'viewer',
    item: cryptoWalletSchema,
    fields: {
      id: 'keyword',
      address: 'text',
      currency: 'keyword',
      network: 'keyword',
      riskLevel: RISK_LEVELS,
      suspicious: 'boolean',
      history: HISTORY_STATES,
      balance: 'number',
      transactionCount: 'number',
      firstSeen: 'time',
      lastActivity: 'time',
      tags: 'text',
      note: 'text',
      addedAt: 'time',
    },
    defaultSort: '-addedAt',
  }),
  summary: defineEndpoint({
    method: 'GET',
    path: '/api/crypto-summary',
    summary: 'Count wallets, transactions and ransomware payments',
    access: 'viewer',
    response: cryptoSummarySchema,
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/advanced/crypto-wallets/:id',
    summary: 'A tracked wallet',
    access: 'viewer',
    response: cryptoWalletSchema,
  }),
  update: defineEndpoint({
    method: 'PATCH',
    path: '/api/advanced/crypto-wallets/:id',
    summary: "Change a wallet's tags, note or case",
    access: 'analyst',
    body: walletChangeSchema,
    response: cryptoWalletSchema,
  }),
  readHistory: defineEndpoint({
    method: 'POST',
    path: '/api/advanced/crypto-wallets/:id/history',
    summary: "Read a wallet's history now and from now on, which tells the explorer its address",
    access: 'analyst',
    response: cryptoWalletSchema,
    status: 202,
  }),
  remove: defineEndpoint({
    method: 'DELETE',
    path: '/api/advanced/crypto-wallets/:id',
    summary: 'Stop tracking a wallet and forget its transactions. Its alerts stay',
    access: 'analyst',
  }),
};
