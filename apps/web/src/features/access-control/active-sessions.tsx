import { sessionsView } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { CountryCredit } from '../../ui/country-credit';
import { Stack } from '../../ui/layout';
import { ActionButtons } from '../../ui/list/row-actions';
import { ViewList } from '../../ui/list/view-list';
import { SessionDetails } from './session-details';

export function ActiveSessions(): ReactElement {
  return (
    <Stack>
      <ViewList
        view={sessionsView}
        noun="Session"
        example="riskScore >= 50"
        details={(session) => <SessionDetails session={session} />}
        buttons={(session, open) => (
          <>
            <Button small onClick={open}>
              View
            </Button>
            <ActionButtons small view={sessionsView} item={session} />
          </>
        )}
      />
      <CountryCredit />
    </Stack>
  );
}
