import { columnFacts, loginAttemptsView } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { CountryCredit } from '../../ui/country-credit';
import { Facts } from '../../ui/facts';
import { Card, Stack } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { originFacts } from './origin-facts';

export function LoginAttempts(): ReactElement {
  return (
    <Stack>
      <ViewList
        view={loginAttemptsView}
        noun="Login attempt"
        example="success:false"
        details={(attempt) => (
          <Card padded>
            <Facts
              facts={{ ...columnFacts(loginAttemptsView, attempt), ...originFacts(attempt) }}
            />
            {attempt.location && <CountryCredit />}
          </Card>
        )}
      />
      <CountryCredit />
    </Stack>
  );
}
