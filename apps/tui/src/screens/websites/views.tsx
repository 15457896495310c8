import {
  maintenanceWindowsView,
  monitoringLogsView,
  outagesView,
  statusPagesView,
  websitesView,
} from '@parapet/api-client';
import { checkDetails, outageDetails } from '../../details/checks';
import { DetailsPanel } from '../../ui/details-panel';
import { browse, type NamedView } from '../../ui/named-view';
import { MaintenanceList } from './maintenance-list';
import { SiteList } from './site-list';

export const WEBSITE_VIEWS: NamedView[] = [
  {
    name: 'websites',
    aliases: ['sites', 'monitors'],
    about: 'Monitored websites',
    web: '/website-monitoring',
    list: websitesView,
    Screen: SiteList,
  },
  {
    name: 'checks',
    about: 'Their checks',
    web: '/website-monitoring?tab=logs',
    ...browse(monitoringLogsView, ({ item, ...place }) => (
      <DetailsPanel title="Check" details={checkDetails(item)} {...place} />
    )),
  },
  {
    name: 'outages',
    about: 'Their outages',
    web: '/website-monitoring?tab=outages',
    ...browse(outagesView, ({ item, ...place }) => (
      <DetailsPanel title="Outage" details={outageDetails(item)} {...place} />
    )),
  },
  {
    name: 'maintenance',
    about: 'Maintenance windows',
    web: '/website-monitoring?tab=maintenance',
    list: maintenanceWindowsView,
    Screen: MaintenanceList,
  },
  {
    name: 'status-pages',
    about: 'Public status pages',
    web: '/website-monitoring?tab=status-pages',
    webPrefix: 'pages-',
    ...browse(statusPagesView),
  },
];
