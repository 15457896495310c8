import { text, time } from '@parapet/api-client';
import type { PolipusFlow } from '@parapet/core';
import { LockKeyhole, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { Emblem } from '../../../ui/emblem';
import { Facts } from '../../../ui/facts';
import { Empty } from '../../../ui/states';
import { RiskScore } from '../../session/risk-score';
import shared from '../sign-in.module.css';

export function SessionStatus(props: { flow: PolipusFlow; userId: string }): ReactElement {
  const { flow, userId } = props;
  if (flow.state !== 'success') {
    return (
      <Empty
        icon={LockKeyhole}
        title="No session yet"
        hint="Once you are signed in, its expiry and risk score appear here."
      />
    );
  }
  return (
    <div className={shared.steps}>
      <header className={shared.heading}>
        <Emblem icon={ShieldCheck} tone="good" />
        <div>
          <h2>You are signed in</h2>
          <p>Taking you to the platform...</p>
        </div>
      </header>
      <Facts facts={{ 'User ID': text(userId), Expires: time(flow.session.expiresAt) }} />
      <RiskScore {...flow.session} />
    </div>
  );
}
