import type { ComponentType } from 'react';
import type { ScreenProps } from '../ui/space';
import { AlertsScreen } from './alerts';
import { DashboardScreen } from './dashboard';
import { EventsScreen } from './events';
import { FeedScreen } from './feed';
import { IndicatorsScreen } from './indicators';
import { WebsitesScreen } from './websites';

/** In the order of their tabs and number keys. */
export const SCREENS = [
  { title: 'Dashboard', Screen: DashboardScreen },
  { title: 'Alerts', Screen: AlertsScreen },
  { title: 'Websites', Screen: WebsitesScreen },
  { title: 'Feed', Screen: FeedScreen },
  { title: 'Hunt', Screen: EventsScreen },
  { title: 'IOCs', Screen: IndicatorsScreen },
] as const satisfies readonly { title: string; Screen: ComponentType<ScreenProps> }[];
