import { api, mayCall, type Endpoint, type Identity } from '@parapet/core';
import type { ComponentType } from 'react';
import type { ScreenProps } from '../ui/space';
import { AccessScreen } from './access';
import { AlertsScreen } from './alerts/screen';
import { AuditScreen } from './audit';
import { ChannelsScreen } from './channels';
import { DashboardScreen } from './dashboard';
import { FeedScreen } from './feed';
import { HuntScreen } from './hunt/screen';
import { IntelligenceScreen } from './intelligence/screen';
import { MalwareScreen } from './malware/screen';
import { WalletsScreen } from './wallets/screen';
import { WebsitesScreen } from './websites/screen';

interface ScreenEntry {
  title: string;
  Screen: ComponentType<ScreenProps>;
  /** The screen is offered only to those who may make this call. */
  needs?: Endpoint;
}

/** In the order of their tabs and number keys. */
const SCREENS: readonly ScreenEntry[] = [
  { title: 'Dashboard', Screen: DashboardScreen },
  { title: 'Alerts', Screen: AlertsScreen },
  { title: 'Websites', Screen: WebsitesScreen },
  { title: 'Feed', Screen: FeedScreen },
  { title: 'Hunt', Screen: HuntScreen },
  { title: 'Intelligence', Screen: IntelligenceScreen },
  { title: 'Wallets', Screen: WalletsScreen },
  { title: 'Malware', Screen: MalwareScreen },
  { title: 'Access', Screen: AccessScreen },
  { title: 'Audit', Screen: AuditScreen, needs: api.audit.list },
  { title: 'Channels', Screen: ChannelsScreen, needs: api.channels.list },
];

export const screensFor = (identity: Identity): ScreenEntry[] =>
  SCREENS.filter(({ needs }) => !needs || mayCall(identity, needs));
