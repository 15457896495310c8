import { CRYPTO_COUNTERS } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { SelectedAlert } from '../features/alerts/alert-panel';
import { Analyzer } from '../features/wallets/analyzer';
import { Explorers } from '../features/wallets/explorers';
import { Labels } from '../features/wallets/labels';
import { Payments, Transactions, Wallets } from '../features/wallets/lists';
import { SelectedWallet } from '../features/wallets/wallet-panel';
import { ADDRESS_PARAMETER } from '../features/wallets/wallet-paths';
import { Counters } from '../ui/counters';
import { Page } from '../ui/page';
import { Tabs, type Tab } from '../ui/tabs';
import { useUrlState } from '../ui/url-state';

const TABS: Tab[] = [
  { id: 'wallets', label: 'Tracked Wallets', content: Wallets },
  { id: 'transactions', label: 'Transactions', content: Transactions },
  { id: 'payments', label: 'Ransomware Payments', content: Payments },
  { id: 'labels', label: 'Labels', content: Labels },
  { id: 'explorers', label: 'Explorers', content: Explorers },
];

export default function CryptocurrencyTrackingPage(): ReactElement {
  const address = useUrlState().get(ADDRESS_PARAMETER);
  return (
    <Page
      title="Cryptocurrency Tracking"
      description="Is an address real, is it listed, and where did the money go?"
    >
      <Analyzer key={address} initial={address} />
      <Counters counters={CRYPTO_COUNTERS} summary={useCall(api.cryptoWallets.summary)} />
      <Tabs tabs={TABS} />
      <SelectedWallet />
      <SelectedAlert />
    </Page>
  );
}
