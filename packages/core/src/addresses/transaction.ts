import { z } from 'zod';
import { defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';
import { unitsSchema } from './analysis';

const DIRECTIONS = ['in', 'out', 'self'] as const;

export const cryptoTransactionSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    walletId: idSchema,
    hash: z.string(),
    currency: z.string().describe('A lower-case ticker'),
    direction: z.enum(DIRECTIONS),
    amount: z.number().describe('In coins, rounded. Change and the fee are not part of it'),
    amountUnits: unitsSchema,
    changeUnits: unitsSchema.describe('What came back to the sender'),
    feeUnits: unitsSchema.nullable(),
    usdRate: z.number().nullable().describe("On the transaction's day. Null when unknown"),
    usdValue: z.number().nullable(),
    fromAddress: z.string().nullable().describe('The largest sender. Null for newly mined coins'),
    toAddress: z.string().nullable().describe('The largest receiver'),
    counterparties: z.number().int().describe('How many addresses are on the other side'),
    confirmed: z.boolean(),
    failed: z.boolean().describe('It was mined, and moved nothing but its fee'),
    blockHeight: z.number().int().nullable(),
    timestamp: timeSchema.describe("Its block's time; until it has one, when it was first seen"),
    suspicious: z.boolean(),
    suspiciousReason: z.string().nullable(),
    mixingService: z.boolean().describe('A CoinJoin, or to or from a labelled mixer'),
  })
  .meta({ id: 'CryptoTransaction' });
export type CryptoTransaction = z.infer<typeof cryptoTransactionSchema>;

export const ransomwarePaymentSchema = z
  .object({
    id: idSchema,
    organisationId: idSchema,
    walletId: idSchema,
    hash: z.string(),
    ransomwareFamily: z.string(),
    list: z.string().describe('Who ties the address to that family'),
    amount: z.number(),
    amountUnits: unitsSchema,
    currency: z.string(),
    usdValue: z.number().nullable(),
    paymentDate: timeSchema,
    paymentAddress: z.string(),
    victimId: z.string().nullable().describe('The address that paid, where it is known'),
    campaignId: z.string().nullable().describe('The known campaign or actor of that family'),
    confirmed: z.boolean(),
    alertId: idSchema.nullable(),
    caseId: idSchema.nullable(),
  })
  .meta({ id: 'RansomwarePayment' });
export type RansomwarePayment = z.infer<typeof ransomwarePaymentSchema>;

export const cryptoTransactionEndpoints = {
  list: defineList({
    path: '/api/advanced/crypto-transactions',
    summary: "List the tracked wallets' transactions",
    access: 'viewer',
    item: cryptoTransactionSchema,
    fields: {
      id: 'keyword',
      walletId: 'keyword',
      hash: 'keyword',
      currency: 'keyword',
      direction: DIRECTIONS,
      amount: 'number',
      usdValue: 'number',
      fromAddress: 'text',
      toAddress: 'text',
      confirmed: 'boolean',
      blockHeight: 'number',
      timestamp: 'time',
      suspicious: 'boolean',
      suspiciousReason: 'text',
      mixingService: 'boolean',
    },
    defaultSort: '-timestamp',
  }),
};

export const ransomwarePaymentEndpoints = {
  list: defineList({
    path: '/api/advanced/ransomware-payments',
    summary: 'List payments to ransomware addresses, from or to tracked wallets',
    access: 'viewer',
    item: ransomwarePaymentSchema,
    fields: {
      id: 'keyword',
      walletId: 'keyword',
      hash: 'keyword',
      ransomwareFamily: 'text',
      amount: 'number',
      currency: 'keyword',
      usdValue: 'number',
      paymentDate: 'time',
      paymentAddress: 'text',
      confirmed: 'boolean',
      caseId: 'keyword',
    },
    defaultSort: '-paymentDate',
  }),
};
