import type { ReactElement } from 'react';
import { ExportSitesButton } from '../features/site-files/export-sites';
import { ImportSitesButton } from '../features/site-files/import-sites';
import { StatusPages } from '../features/status-pages/status-pages';
import { AddWebsiteButton } from '../features/websites/website-buttons';
import { AlertSettings } from '../features/websites/alert-settings';
import { MaintenanceWindows } from '../features/websites/maintenance/maintenance-windows';
import { MonitoringLogs } from '../features/websites/monitoring-logs';
import { Outages } from '../features/websites/outages';
import { WebsiteCards } from '../features/websites/cards/website-cards';
import { WebsiteOverview } from '../features/websites/website-overview';
import { SelectedWebsite } from '../features/websites/website-panel';
import { Page } from '../ui/page';
import { Tabs, type Tab } from '../ui/tabs';

const TABS: Tab[] = [
  { id: 'websites', label: 'Monitored Websites', content: WebsiteCards },
  { id: 'overview', label: 'Overview', content: WebsiteOverview },
  { id: 'logs', label: 'Monitoring Logs', content: MonitoringLogs },
  { id: 'alerts', label: 'Alert Settings', content: AlertSettings },
  { id: 'outages', label: 'Outages', content: Outages },
  { id: 'maintenance', label: 'Maintenance', content: MaintenanceWindows },
  { id: 'status-pages', label: 'Status Pages', content: StatusPages },
];

export default function WebsiteMonitoringPage(): ReactElement {
  return (
    <Page
      title="Website Monitoring"
      description="Availability, certificates and security headers, checked on schedule."
      actions={
        <>
          <ExportSitesButton />
          <ImportSitesButton />
          <AddWebsiteButton variant="primary" />
        </>
      }
    >
      <Tabs tabs={TABS} />
      <SelectedWebsite />
    </Page>
  );
}
