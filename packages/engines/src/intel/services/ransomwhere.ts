import { z } from 'zod';
import { listedWallet } from './listed-wallet';
import { lenient, replyReader, serviceTime, someText } from './reply-reader';

const NO_FAMILY = 'Unlabeled';
const envelope = z.object({ result: z.unknown() });

const wallet = z.string().transform((written, context) => {
  const value = listedWallet(written);
  if (!value) context.addIssue('is not an address');
  return value ?? z.NEVER;
});

// The payments that it reports are left out: a wallet's own are read from its blockchain.
export const ransomwhereReader = replyReader({
  id: 'ransomwhere',
  title: 'Ransomwhere',
  keys: ['address', 'blockchain', 'family', 'transactions'],
  rowsIn: (reply) => envelope.safeParse(reply).data?.result ?? reply,
  row: z.object({
    address: wallet,
    family: someText,
    createdAt: lenient(serviceTime),
    updatedAt: lenient(serviceTime),
  }),
  recordsOf: ({ address, family, createdAt, updatedAt }) => [
    {
      kind: 'claim',
      ...address,
      tags: ['ransomware'],
      group: family === NO_FAMILY ? undefined : family,
      firstSeen: createdAt,
      lastSeen: updatedAt,
    },
  ],
});
