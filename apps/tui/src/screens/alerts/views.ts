import {
  alertGroupsView,
  alertQueueView,
  alertsView,
  casesView,
  detectionsView,
} from '@parapet/api-client';
import { browse, type NamedView } from '../../ui/named-view';
import { CaseList } from '../cases/case-list';
import { RULES_VIEW } from '../rules/rule-list';
import { DEFENCE_VIEWS } from './defence-tabs';
import { MODEL_VIEWS } from './model-tabs';
import { AlertDetails, AlertQueue } from './queue';

export const ALERT_VIEWS: NamedView[] = [
  {
    name: 'alerts',
    aliases: ['queue', 'triage'],
    about: 'The triage queue',
    web: '/threats',
    list: alertsView,
    holds: [alertQueueView, alertGroupsView],
    Screen: AlertQueue,
  },
  {
    name: 'cases',
    aliases: ['incidents'],
    about: 'Cases, with their notes and tasks',
    web: '/cases',
    list: casesView,
    Screen: CaseList,
  },
  RULES_VIEW,
  ...DEFENCE_VIEWS,
  ...MODEL_VIEWS,
  {
    name: 'detections',
    about: "The models' alerts",
    web: '/ai-threat-detection?tab=detections',
    ...browse(detectionsView, AlertDetails),
  },
];
