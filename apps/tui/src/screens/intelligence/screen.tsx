import { indicatorMarksView, indicatorsView, warningListsView } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { listTab, ListTabs } from '../../ui/list-tabs';
import type { ScreenProps } from '../../ui/space';
import { DARK_WEB_LISTS } from './dark-web';
import { KNOWLEDGE_LISTS } from './knowledge-lists';
import { SOURCES_LIST } from './sources';

const LISTS = [
  listTab(indicatorsView),
  ...KNOWLEDGE_LISTS,
  ...DARK_WEB_LISTS,
  listTab(indicatorMarksView),
  listTab(warningListsView),
  SOURCES_LIST,
];

export function IntelligenceScreen({ size }: ScreenProps): ReactElement {
  return <ListTabs lists={LISTS} size={size} />;
}
