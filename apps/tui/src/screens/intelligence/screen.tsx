import {
  blockListsView,
  indicatorMarksView,
  indicatorsView,
  warningListsView,
} from '@parapet/api-client';
import type { ReactElement } from 'react';
import { listTab, ListTabs, type ListTab } from '../../ui/list-tabs';
import type { ScreenProps } from '../../ui/space';
import { DARK_WEB_LISTS } from './dark-web';
import { IndicatorList, MarkList } from './indicator-list';
import { KNOWLEDGE_LISTS } from './knowledge-lists';
import { SOURCES_LIST } from './sources';

const LISTS: ListTab[] = [
  { ...listTab(indicatorsView), draw: (size) => <IndicatorList size={size} /> },
  ...KNOWLEDGE_LISTS,
  ...DARK_WEB_LISTS,
  { ...listTab(indicatorMarksView), draw: (size) => <MarkList size={size} /> },
  listTab(warningListsView),
  SOURCES_LIST,
  listTab(blockListsView),
];

export function IntelligenceScreen({ size }: ScreenProps): ReactElement {
  return <ListTabs lists={LISTS} size={size} />;
}
