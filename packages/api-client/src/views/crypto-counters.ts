import { formatCount, NO_VALUE, pluralise, type CryptoSummary } from '@parapet/core';
import type { Counter, Reading } from './counter';

/** A figure that comes from histories is unknown, not zero, until one has been read. */
function fromHistories(summary: CryptoSummary, value: string, note: string): Reading {
  const { wallets, withoutHistory, transactions } = summary;
  const isUnknown = wallets > 0 && withoutHistory === wallets && transactions === 0;
  return isUnknown ? { value: NO_VALUE, note: 'No history read' } : { value, note };
}

const counted =
  (figure: 'suspiciousTransactions' | 'mixing' | 'ransomwarePayments', note: string) =>
  (summary: CryptoSummary): Reading =>
    fromHistories(summary, formatCount(summary[figure]), note);

export const CRYPTO_COUNTERS: readonly Counter<CryptoSummary>[] = [
  {
    label: 'Tracked Wallets',
    rows: { tab: 'wallets' },
    read: ({ wallets }) => ({ value: formatCount(wallets), note: 'On every chain' }),
  },
  {
    label: 'High Risk',
    rows: { tab: 'wallets', q: 'suspicious:true' },
    read: ({ wallets, highRisk, unscreened }) => ({
      value: wallets > 0 && unscreened === wallets ? NO_VALUE : formatCount(highRisk),
      note: unscreened > 0 ? `${formatCount(unscreened)} not screened` : 'High or critical',
    }),
  },
  {
    label: 'Transactions',
    rows: { tab: 'transactions' },
    read: (summary) =>
      fromHistories(
        summary,
        formatCount(summary.transactions),
        summary.withoutHistory > 0
          ? `${pluralise(summary.withoutHistory, 'wallet')} not read`
          : 'Of those wallets',
      ),
  },
  {
    label: 'Suspicious',
    rows: { tab: 'transactions', q: 'suspicious:true' },
    read: counted('suspiciousTransactions', 'Of the transactions'),
  },
  {
    label: 'Mixing',
    rows: { tab: 'transactions', q: 'mixingService:true' },
    read: counted('mixing', 'CoinJoins and mixers'),
  },
  {
    label: 'Ransom Payments',
    rows: { tab: 'payments' },
    read: counted('ransomwarePayments', 'To known families'),
  },
  {
    label: 'Ransom Paid',
    rows: { tab: 'payments', sort: '-usdValue' },
    read: (summary) =>
      fromHistories(
        summary,
        summary.ransomUsd === null ? NO_VALUE : formatRansom(summary.ransomUsd),
        summary.unpricedPayments > 0
          ? `${formatCount(summary.unpricedPayments)} without a rate`
          : "At each day's rate",
      ),
  },
];

function formatRansom(value: number): string {
  return value.toLocaleString('en-US', {
    style: 'currency',
    currency: 'USD',
    notation: 'compact',
    maximumSignificantDigits: 3,
  });
}
