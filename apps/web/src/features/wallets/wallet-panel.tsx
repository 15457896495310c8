import {
  historyCaveat,
  historyView,
  observable,
  transactionFacts,
  walletFacts,
  walletsView,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type CryptoWallet } from '@parapet/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Facts } from '../../ui/facts';
import { Muted, Row, Section } from '../../ui/layout';
import { ActionButtons } from '../../ui/list/row-actions';
import { ViewList } from '../../ui/list/view-list';
import { SidePanel } from '../../ui/modal';
import { Notice } from '../../ui/notice';
import { Observable } from '../../ui/observable';
import { Segments } from '../../ui/segments';
import { Loaded } from '../../ui/states';
import { useUrlChoice, useUrlState } from '../../ui/url-state';
import { CaseLink } from '../cases/case-link';
import { EditWallet } from './edit-wallet';
import { LabelButton } from './labels';
import { Coverage, Findings } from './screening';
import { FollowFunds } from './trace/follow-funds';
import { cryptoPath, WALLET_PARAMETER } from './wallet-paths';
import styles from './wallets.module.css';

const PARTS = [
  { id: 'overview', label: 'Overview' },
  { id: 'transactions', label: 'Transactions' },
  { id: 'funds', label: 'Follow Funds' },
] as const;

interface WalletProps {
  wallet: CryptoWallet;
}

function HistoryNotice({ wallet }: WalletProps): ReactElement | null {
  const caveat = historyCaveat(wallet);
  if (!caveat) return null;
  return (
    <Notice tone={['failed', 'read'].includes(wallet.history) ? 'medium' : 'neutral'}>
      {caveat}{' '}
      {wallet.history === 'no-explorer' && (
        <Link to={cryptoPath({ tab: 'explorers' })}>See the explorers</Link>
      )}
    </Notice>
  );
}

function Overview({ wallet }: WalletProps): ReactElement {
  const { address, linkedAddresses } = wallet;
  return (
    <>
      <Findings screening={wallet} />
      <HistoryNotice wallet={wallet} />
      <Facts facts={{ Address: observable(address), ...walletFacts(wallet) }} />
      {linkedAddresses.length > 0 && (
        <Section title="Linked addresses">
          <Muted>Spent together with it, so probably of the same owner. This is a heuristic.</Muted>
          <ul className={styles.linked}>
            {linkedAddresses.map((linked) => (
              <li key={linked}>
                <Observable value={linked} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Coverage screening={wallet} />
    </>
  );
}

function History({ wallet }: WalletProps): ReactElement {
  return (
    <>
      <HistoryNotice wallet={wallet} />
      {wallet.transactionCount !== null && (
        <ViewList
          view={historyView(wallet)}
          noun="Transaction"
          prefix="history."
          details={(transaction) => <Facts facts={transactionFacts(transaction)} />}
        />
      )}
    </>
  );
}

function WalletDetails({ wallet, onClose }: WalletProps & { onClose: () => void }): ReactElement {
  const [part, setPart] = useUrlChoice('show', PARTS);
  return (
    <>
      <div className={styles.controls}>
        <Segments label="Show" choices={PARTS} value={part.id} onChange={setPart} />
        <Row>
          {wallet.caseId && <CaseLink id={wallet.caseId} />}
          <EditWallet wallet={wallet} />
          <LabelButton address={wallet.address} />
          <ActionButtons view={walletsView} item={wallet} onDeleted={onClose} />
        </Row>
      </div>
      {part.id === 'overview' && <Overview wallet={wallet} />}
      {part.id === 'transactions' && <History wallet={wallet} />}
      {/* A trace costs requests, so it is kept while another part is in view. */}
      <div hidden={part.id !== 'funds'}>
        {wallet.explorer ? (
          <FollowFunds wallet={wallet} explorer={wallet.explorer} />
        ) : (
          part.id === 'funds' && <HistoryNotice wallet={wallet} />
        )}
      </div>
    </>
  );
}

function WalletPanel({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const found = useCall(api.cryptoWallets.get, { params: { id } });
  return (
    <SidePanel wide title="Wallet" description={found.data?.address} onClose={onClose}>
      <Loaded query={found}>
        {(wallet) => <WalletDetails key={id} wallet={wallet} onClose={onClose} />}
      </Loaded>
    </SidePanel>
  );
}

export function SelectedWallet(): ReactElement | null {
  const url = useUrlState();
  const id = url.get(WALLET_PARAMETER);
  const close = (): void => url.set({ [WALLET_PARAMETER]: null, show: null, 'history.sort': null });
  return id ? <WalletPanel id={id} onClose={close} /> : null;
}
