import {
  blockListsView,
  indicatorMarksView,
  indicatorsView,
  warningListsView,
} from '@parapet/api-client';
import { browse, type NamedView } from '../../ui/named-view';
import { DARK_WEB_VIEWS } from './dark-web';
import { IndicatorList, MarkList } from './indicator-list';
import { KNOWLEDGE_VIEWS } from './knowledge-lists';
import { SOURCES_VIEW } from './sources';

export const INTELLIGENCE_VIEWS: NamedView[] = [
  {
    name: 'indicators',
    aliases: ['iocs', 'intel'],
    about: 'Indicators of compromise',
    web: '/advanced-threat-intelligence?tab=iocs',
    list: indicatorsView,
    Screen: IndicatorList,
  },
  ...DARK_WEB_VIEWS,
  ...KNOWLEDGE_VIEWS,
  {
    name: 'allowed',
    aliases: ['marks'],
    about: 'The allow list, and false positives',
    web: '/advanced-threat-intelligence?tab=allowed',
    list: indicatorMarksView,
    Screen: MarkList,
  },
  {
    name: 'warning-lists',
    about: 'Lists of values known to be harmless',
    web: '/advanced-threat-intelligence?tab=allowed',
    webPrefix: 'lists.',
    ...browse(warningListsView),
  },
  {
    name: 'blocklists',
    about: 'Lists that firewalls fetch',
    web: '/advanced-threat-intelligence?tab=block-lists',
    ...browse(blockListsView),
  },
  SOURCES_VIEW,
];
