import { ago, riskCell, text, time } from '@parapet/api-client';
import { RISK_SIGNALS, type UserSession } from '@parapet/core';
import type { ReactElement } from 'react';
import { CellView } from '../../ui/cell-view';
import { CountryCredit } from '../../ui/country-credit';
import { Facts } from '../../ui/facts';
import { Card } from '../../ui/layout';
import { RowItem, Rows } from '../../ui/rows';
import { originFacts } from './origin-facts';

export function SessionDetails({ session }: { session: UserSession }): ReactElement {
  const signals = session.riskSignals.map((name) => RISK_SIGNALS[name]);
  return (
    <>
      <Card padded>
        <Facts
          facts={{
            ...originFacts(session),
            'Second factor': text(session.secondFactor ? 'Yes' : 'No'),
            'Signed in': time(session.loginTime),
            'Last activity': ago(session.lastActivity),
            'Ends by': time(session.expiresAt),
          }}
        />
        {session.location && <CountryCredit />}
      </Card>
      <Card title="Risk score, out of 100" aside={<CellView cell={riskCell(session)} />}>
        <Rows>
          {signals.map(({ label, points }) => (
            <RowItem key={label} title={label} after={`+${points}`} />
          ))}
          {signals.length === 0 && (
            <RowItem
              title="No signals"
              detail="A known device and network, with no recent failures."
            />
          )}
        </Rows>
      </Card>
    </>
  );
}
