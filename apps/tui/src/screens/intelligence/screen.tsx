import { indicatorMarksView, indicatorsView, warningListsView } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { listTab, ListTabs } from '../../ui/list-tabs';
import type { ScreenProps } from '../../ui/space';

const LISTS = [listTab(indicatorsView), listTab(indicatorMarksView), listTab(warningListsView)];

export function IntelligenceScreen({ size }: ScreenProps): ReactElement {
  return <ListTabs lists={LISTS} size={size} />;
}
