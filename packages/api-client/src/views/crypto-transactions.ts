import {
  api,
  fieldIs,
  type CryptoWallet,
  type CryptoTransaction,
  type RansomwarePayment,
} from '@parapet/core';
import { vetTransactionQuery } from '../address-input';
import { badge, observable, quantity, text, time, type Cell } from './cell';
import { historyCaveat } from './wallets';
import { anyCoins, coins, dollars, formatCoinsBriefly } from './coins';
import { defineView, type Column, type View } from './view';

const DIRECTION_LABELS: Record<CryptoTransaction['direction'], string> = {
  in: 'In',
  out: 'Out',
  self: 'Self',
};

const NO_RATE = text("Unknown: there is no rate for the transaction's day");

/** Pipes and exports get an amount as a bare number. */
const COIN_COLUMN: Column<{ currency: string }> = {
  title: 'Coin',
  cell: ({ currency }) => text(currency.toUpperCase()),
  sort: 'currency',
  priority: 'low',
};

const WALLET_COLUMN: Column<CryptoTransaction> = {
  title: 'Wallet',
  cell: ({ direction, fromAddress, toAddress }) =>
    observable(direction === 'in' ? toAddress : fromAddress),
  priority: 'low',
  narrowest: 8,
};

const confirmationCell = (confirmed: boolean): Cell =>
  badge(confirmed ? { label: 'Confirmed', tone: 'good' } : { label: 'Unconfirmed', tone: 'info' });

const stateCell = ({ failed, confirmed }: CryptoTransaction): Cell =>
  failed ? badge({ label: 'Failed', tone: 'neutral' }) : confirmationCell(confirmed);

function flagCell({ mixingService, suspicious }: CryptoTransaction): Cell {
  if (mixingService) return badge({ label: 'MIXING', tone: 'medium' });
  return badge(suspicious ? { label: 'SUSPICIOUS', tone: 'high' } : null);
}

export function transactionFacts(transaction: CryptoTransaction): Record<string, Cell> {
  const { currency, usdValue, counterparties, confirmed, fromAddress } = transaction;
  return {
    Status: stateCell(transaction),
    Flag: flagCell(transaction),
    Reason: text(transaction.suspiciousReason),
    Direction: text(DIRECTION_LABELS[transaction.direction]),
    Amount: coins(transaction.amountUnits, currency),
    'Value on the day': usdValue === null ? NO_RATE : dollars(usdValue),
    'Rate on the day': dollars(transaction.usdRate),
    Change: anyCoins(transaction.changeUnits, currency),
    Fee: coins(transaction.feeUnits, currency),
    From: observable(fromAddress),
    To: observable(transaction.toAddress),
    'Other side': text(
      counterparties > 1 ? `${counterparties} addresses; the largest is shown` : null,
    ),
    [confirmed ? 'Time' : 'First seen']: time(transaction.timestamp),
    Block: quantity(transaction.blockHeight, String),
    Hash: observable(transaction.hash),
  };
}

export const transactionsView = defineView({
  title: 'Transactions',
  endpoint: api.cryptoTransactions.list,
  id: (transaction) => transaction.id,
  empty: {
    title: 'No transactions have been read',
    hint: "They appear once an explorer is set and a tracked wallet's history is read.",
    command: 'parapet wallet history ADDRESS',
  },
  vet: vetTransactionQuery,
  columns: [
    { title: 'Time', cell: ({ timestamp }) => time(timestamp), sort: 'timestamp' },
    WALLET_COLUMN,
    { title: 'Way', cell: ({ direction }) => text(DIRECTION_LABELS[direction]), sort: 'direction' },
    {
      title: 'Amount',
      cell: ({ amountUnits, currency }) => coins(amountUnits, currency, formatCoinsBriefly),
      sort: 'amount',
    },
    {
      title: 'Value',
      cell: ({ usdValue }) => dollars(usdValue),
      sort: 'usdValue',
      priority: 'low',
    },
    {
      title: 'Other side',
      cell: ({ direction, fromAddress, toAddress }) =>
        observable(direction === 'in' ? fromAddress : toAddress),
      priority: 'main',
      narrowest: 8,
    },
    { title: 'Status', cell: stateCell, sort: 'confirmed' },
    { title: 'Flag', cell: flagCell, sort: 'suspicious' },
    COIN_COLUMN,
  ],
});

/** The transactions of one wallet. */
export function historyView(wallet: CryptoWallet): View<CryptoTransaction> {
  const caveat = historyCaveat(wallet);
  return {
    ...transactionsView,
    only: fieldIs('walletId', wallet.id),
    empty: caveat
      ? { ...transactionsView.empty, hint: caveat }
      : { title: 'No transactions', hint: 'This address has not been used.' },
    columns: transactionsView.columns.filter((column) => column !== WALLET_COLUMN),
  };
}

export function paymentFacts(payment: RansomwarePayment): Record<string, Cell> {
  const { usdValue } = payment;
  return {
    Status: confirmationCell(payment.confirmed),
    Family: text(payment.ransomwareFamily),
    'According to': text(payment.list),
    'Campaign or actor': text(payment.campaignId),
    Amount: coins(payment.amountUnits, payment.currency),
    'Value on the day': usdValue === null ? NO_RATE : dollars(usdValue),
    Paid: time(payment.paymentDate),
    From: observable(payment.victimId),
    To: observable(payment.paymentAddress),
    Hash: observable(payment.hash),
  };
}

export const paymentsView = defineView({
  title: 'Ransomware payments',
  endpoint: api.ransomwarePayments.list,
  id: (payment) => payment.id,
  empty: {
    title: 'No ransomware payments have been seen',
    hint: 'They are found in the histories that were read, for addresses that a list or a label ties to ransomware.',
  },
  vet: vetTransactionQuery,
  columns: [
    { title: 'Paid', cell: ({ paymentDate }) => time(paymentDate), sort: 'paymentDate' },
    {
      title: 'Family',
      cell: ({ ransomwareFamily }) => text(ransomwareFamily),
      sort: 'ransomwareFamily',
      narrowest: 12,
    },
    {
      title: 'Amount',
      cell: ({ amountUnits, currency }) => coins(amountUnits, currency, formatCoinsBriefly),
      sort: 'amount',
    },
    {
      title: 'Value',
      cell: ({ usdValue }) => dollars(usdValue),
      sort: 'usdValue',
      priority: 'low',
    },
    {
      title: 'Paid to',
      cell: ({ paymentAddress }) => observable(paymentAddress),
      priority: 'main',
      narrowest: 10,
    },
    { title: 'Status', cell: ({ confirmed }) => confirmationCell(confirmed), sort: 'confirmed' },
    COIN_COLUMN,
  ],
});
