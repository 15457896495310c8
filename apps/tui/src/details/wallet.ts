import {
  code,
  historyCaveat,
  paymentFacts,
  screeningSentence,
  transactionFacts,
  walletFacts,
} from '@parapet/api-client';
import type { CryptoTransaction, CryptoWallet, RansomwarePayment } from '@parapet/core';
import type { Details } from '../text/details';
import { screeningSections } from './address';

export function walletDetails(wallet: CryptoWallet): Details {
  return {
    title: wallet.address,
    summary: [`${screeningSentence(wallet)}.`, historyCaveat(wallet)].filter(Boolean).join(' '),
    fields: { ...walletFacts(wallet), 'Case ID': code(wallet.caseId) },
    sections: [
      ...screeningSections(wallet),
      {
        title: 'Linked by common inputs (a heuristic)',
        rows: wallet.linkedAddresses.map((address) => [code(address)]),
      },
    ],
  };
}

export function transactionDetails(transaction: CryptoTransaction): Details {
  const { Hash: _title, ...fields } = transactionFacts(transaction);
  return { title: transaction.hash, fields };
}

export const paymentDetails = (payment: RansomwarePayment): Details => ({
  title: `Payment to ${payment.ransomwareFamily}`,
  fields: paymentFacts(payment),
});
