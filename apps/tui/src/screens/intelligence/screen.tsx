import { indicatorMarksView, indicatorsView, warningListsView } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { listTab, ListTabs } from '../../ui/list-tabs';
import type { ScreenProps } from '../../ui/space';
import { KNOWLEDGE_LISTS } from './knowledge-lists';

const LISTS = [
  listTab(indicatorsView),
  ...KNOWLEDGE_LISTS,
  listTab(indicatorMarksView),
  listTab(warningListsView),
];

export function IntelligenceScreen({ size }: ScreenProps): ReactElement {
  return <ListTabs lists={LISTS} size={size} />;
}
