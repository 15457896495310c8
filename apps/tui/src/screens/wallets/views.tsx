import {
  addressLabelsView,
  explorerFacts,
  explorersView,
  paymentsView,
  transactionsView,
  walletsView,
} from '@parapet/api-client';
import { mayCall, type Explorer, type RansomwarePayment } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { paymentDetails } from '../../details/wallet';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { bind } from '../../ui/keys/key-table';
import { ListBrowser } from '../../ui/list-browser';
import { browse, type NamedView } from '../../ui/named-view';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { AlertDetails } from '../alerts/queue';
import { labelForm } from './forms';
import { TransactionDetails, WalletList } from './wallet-list';

function PaymentDetails({ item, ...place }: DetailsProps<RansomwarePayment>): ReactElement {
  const [showsAlert, setShowsAlert] = useState(false);
  const { alertId: id } = item;
  if (showsAlert && id)
    return <AlertDetails item={{ id }} {...place} onBack={() => setShowsAlert(false)} />;
  const keys = id ? [bind('showAlert', () => setShowsAlert(true))] : [];
  return <DetailsPanel title="Payment" details={paymentDetails(item)} keys={keys} {...place} />;
}

function ExplorerDetails({ item, ...place }: DetailsProps<Explorer>): ReactElement {
  const details = { title: item.name, fields: explorerFacts(item) };
  return <DetailsPanel title="Explorer" details={details} {...place} />;
}

function LabelList({ size }: ScreenProps): ReactElement {
  const { identity, fill } = useShell();
  const form = labelForm();
  const keys = mayCall(identity, form.endpoint) ? [bind('add', () => fill(form))] : [];
  return <ListBrowser view={addressLabelsView} keys={keys} size={size} />;
}

export const WALLET_VIEWS: NamedView[] = [
  {
    name: 'wallets',
    aliases: ['crypto', 'addresses'],
    about: 'Tracked wallets',
    web: '/cryptocurrency-tracking',
    list: walletsView,
    Screen: WalletList,
  },
  {
    name: 'transactions',
    aliases: ['tx'],
    about: 'Their transactions',
    web: '/cryptocurrency-tracking?tab=transactions',
    ...browse(transactionsView, TransactionDetails),
  },
  {
    name: 'payments',
    aliases: ['ransoms'],
    about: 'Ransomware payments',
    web: '/cryptocurrency-tracking?tab=payments',
    ...browse(paymentsView, PaymentDetails),
  },
  {
    name: 'labels',
    about: 'Labels of addresses',
    web: '/cryptocurrency-tracking?tab=labels',
    list: addressLabelsView,
    Screen: LabelList,
  },
  {
    name: 'explorers',
    about: 'Where histories are read from',
    web: '/cryptocurrency-tracking?tab=explorers',
    ...browse(explorersView, ExplorerDetails),
  },
];
