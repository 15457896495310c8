import {
  badge,
  foundSentence,
  historyView,
  riskBadge,
  screeningSentence,
  text,
  walletsView,
  type TextAnalysis,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import {
  api,
  mayCall,
  type CryptoTransaction,
  type CryptoWallet,
  type FundsTrace,
} from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { addressDetails } from '../../details/address';
import { traceDetails } from '../../details/trace';
import { transactionDetails, walletDetails } from '../../details/wallet';
import type { Details } from '../../text/details';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { bind } from '../../ui/keys/key-table';
import { ListBrowser } from '../../ui/list-browser';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { useRowKeys } from '../../ui/use-row-keys';
import { analyzeForm, labelForm, traceForm, walletForm } from './forms';

const VIEW = {
  ...walletsView,
  empty: { title: walletsView.empty.title, hint: 'Press a to analyze an address and track it.' },
};

export function TransactionDetails({
  item,
  ...place
}: DetailsProps<CryptoTransaction>): ReactElement {
  return <DetailsPanel title="Transaction" details={transactionDetails(item)} {...place} />;
}

function History({ item, size, onBack }: Required<DetailsProps<CryptoWallet>>): ReactElement {
  return (
    <ListBrowser
      view={historyView(item)}
      title={`Transactions of ${item.address}`}
      keys={({ filter }) => (filter ? [] : [bind('back', onBack)])}
      Details={TransactionDetails}
      size={size}
    />
  );
}

function WalletDetails({ item, ...place }: DetailsProps<CryptoWallet>): ReactElement {
  const { identity, fill } = useShell();
  const [showsHistory, setShowsHistory] = useState(false);
  const [trace, setTrace] = useState<FundsTrace>();
  const { data: wallet = item, error } = useCall(api.cryptoWallets.get, {
    params: { id: item.id },
  });
  const keys = [
    ...(wallet.transactionCount ? [bind('transactions', () => setShowsHistory(true))] : []),
    ...useRowKeys(walletsView, wallet),
  ];
  if (wallet.explorer && mayCall(identity, api.traces.run))
    keys.push(bind('followFunds', () => fill(traceForm(wallet, setTrace))));
  if (mayCall(identity, api.cryptoWallets.update)) {
    keys.push(
      bind('edit', () => fill(walletForm(wallet))),
      bind('label', () => fill(labelForm(wallet.address))),
    );
  }
  if (trace) {
    const back = (): void => setTrace(undefined);
    return (
      <DetailsPanel
        key="trace"
        title="Trace"
        details={traceDetails(trace)}
        size={place.size}
        onBack={back}
      />
    );
  }
  if (showsHistory)
    return <History item={wallet} size={place.size} onBack={() => setShowsHistory(false)} />;
  return (
    <DetailsPanel
      title="Wallet"
      details={walletDetails(wallet)}
      error={error}
      keys={keys}
      {...place}
    />
  );
}

function answerDetails({ analyses }: TextAnalysis): Details {
  const [only] = analyses.length === 1 ? analyses : [];
  if (only) return { ...addressDetails(only), summary: only.reason ?? screeningSentence(only) };
  const sections = analyses.map((analysis) => ({
    title: analysis.address,
    rows: [
      [badge(riskBadge(analysis.riskLevel)), text(analysis.reason ?? screeningSentence(analysis))],
    ],
  }));
  return { title: foundSentence(analyses), fields: {}, sections };
}

export function WalletList({ size }: ScreenProps): ReactElement {
  const { fill } = useShell();
  const [answer, setAnswer] = useState<TextAnalysis>();
  const keys = [bind('analyze', () => fill(analyzeForm(setAnswer)))];
  if (!answer) return <ListBrowser view={VIEW} keys={keys} Details={WalletDetails} size={size} />;
  return (
    <DetailsPanel
      title="Analysis"
      details={answerDetails(answer)}
      keys={keys}
      size={size}
      onBack={() => setAnswer(undefined)}
    />
  );
}
