import { DASHBOARD_METRICS } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { NewestAlerts } from '../features/alerts/newest-alerts';
import { EventActivity } from '../features/events/event-activity';
import { FirstSteps } from '../features/metrics/first-steps';
import { MetricStats } from '../features/metrics/metric-stats';
import { HealthBadge } from '../features/system/health-badge';
import { WebsiteSummary } from '../features/websites/website-summary';
import { Split } from '../ui/layout';
import { Page } from '../ui/page';

export default function DashboardPage(): ReactElement {
  return (
    <Page
      title="Dashboard"
      description="Your websites, logs and alerts, as they stand now."
      actions={<HealthBadge healthy="SYSTEMS OPERATIONAL" />}
    >
      <FirstSteps />
      <MetricStats shown={DASHBOARD_METRICS} />
      <Split>
        <EventActivity />
        <WebsiteSummary />
      </Split>
      <NewestAlerts />
    </Page>
  );
}
