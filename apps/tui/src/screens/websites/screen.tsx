import {
  maintenanceWindowsView,
  monitoringLogsView,
  outagesView,
  statusPagesView,
  websitesView,
} from '@parapet/api-client';
import type { ReactElement } from 'react';
import { checkDetails, outageDetails } from '../../details/checks';
import { DetailsPanel } from '../../ui/details-panel';
import { listTab, ListTabs, type ListTab } from '../../ui/list-tabs';
import type { ScreenProps } from '../../ui/space';
import { MaintenanceList } from './maintenance-list';
import { SiteList } from './site-list';

const LISTS: ListTab[] = [
  { ...websitesView, draw: (size) => <SiteList size={size} /> },
  listTab(monitoringLogsView, ({ item, ...place }) => (
    <DetailsPanel title="Check" details={checkDetails(item)} {...place} />
  )),
  listTab(outagesView, ({ item, ...place }) => (
    <DetailsPanel title="Outage" details={outageDetails(item)} {...place} />
  )),
  { ...maintenanceWindowsView, draw: (size) => <MaintenanceList size={size} /> },
  listTab(statusPagesView),
];

export function WebsitesScreen({ size }: ScreenProps): ReactElement {
  return <ListTabs lists={LISTS} size={size} />;
}
