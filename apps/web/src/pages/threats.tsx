import type { ReactElement } from 'react';
import { LiveThreats } from '../features/alerts/live-threats';
import { MetricStats } from '../features/metrics/metric-stats';
import { Page } from '../ui/page';
import { Tabs, type Tab } from '../ui/tabs';

const METRICS = [
  { name: 'activeThreats', label: 'Active Threats' },
  { name: 'criticalThreats', label: 'Critical Threats' },
  { name: 'blockedAttacks', label: 'Blocked Attacks' },
  { name: 'indicators', label: 'Indicators' },
] as const;

const TABS: Tab[] = [{ id: 'live', label: 'Live Threats', content: LiveThreats }];

export default function ThreatsPage(): ReactElement {
  return (
    <Page
      title="Threat Detection Center"
      description="Every alert, with its evidence and what to do next."
    >
      <MetricStats shown={METRICS} />
      <Tabs tabs={TABS} />
    </Page>
  );
}
