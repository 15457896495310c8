import type { ReactElement } from 'react';
import { AccessOverview } from '../features/access-control/access-overview';
import { ActiveSessions } from '../features/access-control/active-sessions';
import { LoginAttempts } from '../features/access-control/login-attempts';
import { SecurityEvents } from '../features/access-control/security-events';
import type { AccessTab } from '../features/access-control/tab-link';
import { UserManagement } from '../features/accounts/user-management';
import { Page } from '../ui/page';
import { Tabs, type Tab } from '../ui/tabs';

const TABS: (Tab & { id: AccessTab | 'overview' })[] = [
  { id: 'overview', label: 'Overview', content: AccessOverview },
  { id: 'sessions', label: 'Active Sessions', content: ActiveSessions },
  { id: 'attempts', label: 'Login Attempts', content: LoginAttempts },
  { id: 'events', label: 'Security Events', content: SecurityEvents },
  { id: 'users', label: 'User Management', content: UserManagement },
];

export default function AccessControlPage(): ReactElement {
  return (
    <Page title="Access Control" description="Who is signed in to Parapet, who tried, and who may.">
      <Tabs tabs={TABS} />
    </Page>
  );
}
