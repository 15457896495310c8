import { api, type CryptoWallet, type HistoryState } from '@parapet/core';
import { vetAddressQuery } from '../address-input';
import { chainName, riskBadge } from './address-facts';
import { ago, badge, observable, quantity, text, time, type Badge, type Cell } from './cell';
import { anyCoins, coins, formatCoinsBriefly } from './coins';
import { defineView, type RowAction } from './view';

export const HISTORY_BADGES: Record<HistoryState, Badge> = {
  unreadable: { label: 'Unreadable', tone: 'neutral' },
  'no-explorer': { label: 'No explorer', tone: 'neutral' },
  'not-asked': { label: 'Not read', tone: 'neutral' },
  reading: { label: 'Reading', tone: 'info' },
  read: { label: 'Read', tone: 'good' },
  failed: { label: 'Failed', tone: 'critical' },
};

/** Why a wallet's history is missing, stale or partial. Null when it is whole. */
export function historyCaveat({ history, historyNote }: CryptoWallet): string | null {
  if (historyNote) return historyNote.replace(/\.?$/, '.');
  return history === 'reading' ? 'Its history is being read.' : null;
}

export function walletFacts(wallet: CryptoWallet): Record<string, Cell> {
  const { currency, explorer } = wallet;
  return {
    Risk: badge(riskBadge(wallet.riskLevel)),
    Chain: text(`${chainName(wallet)} (${wallet.kind})`),
    Balance: coins(wallet.balanceUnits, currency),
    Unconfirmed: anyCoins(wallet.unconfirmedUnits, currency),
    Transactions: quantity(wallet.transactionCount),
    'First seen': time(wallet.firstSeen),
    'Last activity': time(wallet.lastActivity),
    History: badge(HISTORY_BADGES[wallet.history]),
    'Last read': ago(wallet.historyReadAt),
    Explorer: text(explorer && `${explorer.name} (${explorer.hosted ? 'hosted' : 'your own'})`),
    Tags: text(wallet.tags.join(', ')),
    Note: text(wallet.note),
    Screened: ago(wallet.screenedAt),
    'Added by': text(wallet.addedBy),
    Added: time(wallet.addedAt),
  };
}

const readAgain: RowAction<CryptoWallet> = {
  label: 'Read again',
  short: 'Read',
  key: 'h',
  endpoint: api.cryptoWallets.readHistory,
  applies: ({ explorer, history }) => explorer !== null && ['read', 'failed'].includes(history),
  async run(client, { id, explorer }) {
    await client.call(api.cryptoWallets.readHistory, { params: { id } });
    return `Asking ${explorer?.name} for its history`;
  },
};

const readFirst: RowAction<CryptoWallet> = {
  ...readAgain,
  label: 'Read history',
  short: 'History',
  applies: ({ history }) => history === 'not-asked',
  confirm: ({ address, explorer }) =>
    `Tell ${explorer?.name} the address ${address}? It is asked now and from now on, and learns of your interest.`,
};

/** Asks first, where the explorer has not yet been told the address. */
export const readHistoryOf = ({ history }: CryptoWallet): RowAction<CryptoWallet> =>
  history === 'not-asked' ? readFirst : readAgain;

export const stopTracking: RowAction<CryptoWallet> = {
  label: 'Stop tracking',
  short: 'Remove',
  key: 'd',
  endpoint: api.cryptoWallets.remove,
  confirm: ({ address }) =>
    `Stop tracking ${address}, and forget its transactions, payments, tags and note? Its alerts stay.`,
  async run(client, { id, address }) {
    await client.call(api.cryptoWallets.remove, { params: { id } });
    return `Stopped tracking ${address}`;
  },
};

export const walletsView = defineView({
  title: 'Wallets',
  endpoint: api.cryptoWallets.list,
  id: (wallet) => wallet.id,
  empty: {
    title: 'No tracked wallets',
    hint: 'Analyze an address, and its wallet is tracked here.',
    command: 'parapet address analyze ADDRESS',
  },
  vet: vetAddressQuery,
  columns: [
    {
      title: 'Address',
      cell: ({ address }) => observable(address),
      sort: 'address',
      priority: 'main',
      narrowest: 20,
    },
    { title: 'Risk', cell: ({ riskLevel }) => badge(riskBadge(riskLevel)), sort: 'riskLevel' },
    { title: 'Chain', cell: (wallet) => text(chainName(wallet)), sort: 'currency' },
    {
      title: 'Balance',
      cell: ({ balanceUnits, currency }) => coins(balanceUnits, currency, formatCoinsBriefly),
      sort: 'balance',
    },
    { title: 'History', cell: ({ history }) => badge(HISTORY_BADGES[history]), sort: 'history' },
    { title: 'Tags', cell: ({ tags }) => text(tags.join(', ')), priority: 'low' },
    {
      title: 'Last activity',
      cell: ({ lastActivity }) => ago(lastActivity),
      sort: 'lastActivity',
      priority: 'low',
    },
  ],
  actions: [readFirst, readAgain, stopTracking],
});
