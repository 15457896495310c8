import { SIGN_IN_METHOD_LABELS, text, time } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { Facts } from '../../ui/facts';
import { Card } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { SignInAgain } from '../../ui/sign-in-again';
import { useViewer } from '../../ui/viewer';
import { RiskScore } from './risk-score';

export function ThisSession(): ReactElement | null {
  const { name, role, organisation, session } = useViewer().identity;
  if (!session) return null;
  const approvedElsewhere = session.method === 'qr';
  return (
    <Card padded title="This session" aside={approvedElsewhere && <SignInAgain />}>
      <Facts
        facts={{
          User: text(name),
          Role: text(`${role} in ${organisation.name}`),
          Method: text(SIGN_IN_METHOD_LABELS[session.method]),
          'Signed in': time(session.loginTime),
          'Ends by': time(session.expiresAt),
        }}
      />
      <RiskScore {...session} />
      {approvedElsewhere && (
        <Notice tone="info">
          It was approved from another device, so it cannot make tokens or change how you sign in.
        </Notice>
      )}
    </Card>
  );
}
