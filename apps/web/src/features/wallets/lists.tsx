import {
  paymentFacts,
  paymentsView,
  transactionFacts,
  transactionsView,
  walletsView,
} from '@parapet/api-client';
import type { RansomwarePayment } from '@parapet/core';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { ViewList } from '../../ui/list/view-list';
import { useUrlState } from '../../ui/url-state';
import { ALERT_PARAMETER } from '../alerts/alert-panel';
import { CaseLink } from '../cases/case-link';
import { OpenWallet } from './track-button';
import { WALLET_PARAMETER } from './wallet-paths';

export function Wallets(): ReactElement {
  return <ViewList view={walletsView} example="currency:btc" opens={WALLET_PARAMETER} />;
}

export function Transactions(): ReactElement {
  return (
    <ViewList
      view={transactionsView}
      noun="Transaction"
      example="direction:out and amount > 0.5"
      details={(transaction) => <Facts facts={transactionFacts(transaction)} />}
      extraActions={({ walletId }) => <OpenWallet id={walletId} />}
    />
  );
}

function PaymentLinks({ payment }: { payment: RansomwarePayment }): ReactElement {
  const { walletId, caseId, alertId } = payment;
  const url = useUrlState();
  return (
    <>
      {caseId && <CaseLink id={caseId} />}
      {alertId && (
        <Button onClick={() => url.set({ [ALERT_PARAMETER]: alertId })}>View Alert</Button>
      )}
      <OpenWallet id={walletId} />
    </>
  );
}

export function Payments(): ReactElement {
  return (
    <ViewList
      view={paymentsView}
      noun="Ransomware payment"
      example="usdValue > 10000"
      details={(payment) => <Facts facts={paymentFacts(payment)} />}
      extraActions={(payment) => <PaymentLinks payment={payment} />}
    />
  );
}
