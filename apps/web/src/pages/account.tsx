import { sessionsView } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { SessionDetails } from '../features/access-control/session-details';
import { OwnCredentials } from '../features/credentials/own-credentials';
import { ThisSession } from '../features/session/this-session';
import { CountryCredit } from '../ui/country-credit';
import { Card, Muted, Section, Split } from '../ui/layout';
import { ViewList } from '../ui/list/view-list';
import { Page } from '../ui/page';
import { useViewer } from '../ui/viewer';

// They are all the viewer's, so the device is what tells them apart.
const ownSessionsView: typeof sessionsView = {
  ...sessionsView,
  columns: sessionsView.columns
    .filter(({ sort }) => sort !== 'username')
    .map((column) => (column.sort === 'device' ? { ...column, priority: 'main' } : column)),
};

export default function AccountPage(): ReactElement {
  const singleSignOn = useViewer().identity.session?.method === 'sso';
  return (
    <Page title="Your Account" description="How you sign in, and where you are signed in.">
      <Split>
        {singleSignOn ? (
          <Card padded title="Single sign-on">
            <Muted>Your identity provider manages how you sign in.</Muted>
          </Card>
        ) : (
          <OwnCredentials />
        )}
        <ThisSession />
      </Split>
      <Section title="Your sessions">
        <ViewList
          view={ownSessionsView}
          filters={{ whose: 'mine' }}
          noun="Session"
          details={(session) => <SessionDetails session={session} />}
        />
        <CountryCredit />
      </Section>
    </Page>
  );
}
