import type { ReactElement } from 'react';
import { Hunt } from '../features/events/hunt';
import { FeedStatus } from '../features/feed/feed-status';
import { LiveFeed } from '../features/feed/live-feed';
import { ImportedFiles } from '../features/imports/imported-files';
import { HealthBadge } from '../features/system/health-badge';
import { Page } from '../ui/page';
import { Tabs, type Tab } from '../ui/tabs';

const TABS: Tab[] = [
  { id: 'overview', label: 'Overview', content: Hunt },
  { id: 'feed', label: 'Real-Time Feed', content: LiveFeed },
  { id: 'imports', label: 'Imported Files', content: ImportedFiles },
];

export default function ThreatHuntingPage(): ReactElement {
  return (
    <Page
      title="Threat Hunting Dashboard"
      description={<FeedStatus />}
      actions={<HealthBadge healthy="All Systems Operational" />}
    >
      <Tabs tabs={TABS} />
    </Page>
  );
}
