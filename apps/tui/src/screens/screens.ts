import { alertsView } from '@parapet/api-client';
import { mayCall, type Identity } from '@parapet/core';
import type { NamedView } from '../ui/named-view';
import { ACCESS_VIEWS } from './access';
import { ALERT_VIEWS } from './alerts/views';
import { AUDIT_VIEW } from './audit';
import { CHANNEL_VIEWS } from './channels';
import { DashboardScreen } from './dashboard';
import { FeedScreen } from './feed';
import { HUNT_VIEWS } from './hunt/views';
import { INTELLIGENCE_VIEWS } from './intelligence/views';
import { MALWARE_VIEWS } from './malware/views';
import { NETWORK_VIEWS } from './network';
import { SYSTEM_VIEWS } from './system';
import { WALLET_VIEWS } from './wallets/views';
import { WEBSITE_VIEWS } from './websites/views';

/** Views that belong together. Its key leads to the first. */
export interface Section {
  key: string;
  /** Short, so that all fit into 80 columns. */
  title: string;
  views: readonly NamedView[];
}

export const HOME: NamedView = {
  name: 'dashboard',
  aliases: ['home'],
  about: 'Figures, trends, the newest alerts, websites',
  web: '/dashboard',
  list: alertsView,
  Screen: DashboardScreen,
};

const FEED: NamedView = {
  name: 'feed',
  aliases: ['live'],
  about: 'What happens, as it happens',
  web: '/threat-hunting?tab=feed',
  Screen: FeedScreen,
};

const SECTIONS: readonly Section[] = [
  { key: '1', title: 'Home', views: [HOME] },
  { key: '2', title: 'Alerts', views: ALERT_VIEWS },
  { key: '3', title: 'Sites', views: WEBSITE_VIEWS },
  { key: '4', title: 'Feed', views: [FEED] },
  { key: '5', title: 'Hunt', views: HUNT_VIEWS },
  { key: '6', title: 'Intel', views: INTELLIGENCE_VIEWS },
  { key: '7', title: 'Wallets', views: WALLET_VIEWS },
  { key: '8', title: 'Malware', views: MALWARE_VIEWS },
  { key: '9', title: 'Network', views: NETWORK_VIEWS },
  {
    key: '0',
    title: 'Manage',
    views: [...ACCESS_VIEWS, AUDIT_VIEW, ...CHANNEL_VIEWS, ...SYSTEM_VIEWS],
  },
];

/** Every view of the console. */
export const VIEWS: readonly NamedView[] = SECTIONS.flatMap(({ views }) => views);

export const mayView = (identity: Identity, { list, needs }: NamedView): boolean =>
  [list?.endpoint, needs].every((endpoint) => !endpoint || mayCall(identity, endpoint));

export function sectionsFor(identity: Identity): Section[] {
  return SECTIONS.map((section) => ({
    ...section,
    views: section.views.filter((view) => mayView(identity, view)),
  })).filter(({ views }) => views.length > 0);
}
