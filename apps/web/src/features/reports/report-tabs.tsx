import { formatCount } from '@parapet/core';
import type { ReactElement, ReactNode } from 'react';
import { Sections } from '../../ui/layout';
import { TabSet } from '../../ui/tabs';
import { useUrlState } from '../../ui/url-state';

export interface ReportTab {
  id: string;
  label: string;
  /** Shown beside the label. A tab that counts nothing is left out. */
  count?: number;
  hidden?: boolean;
  content: ReactNode;
}

export function ReportTabs({ tabs }: { tabs: ReportTab[] }): ReactElement {
  const url = useUrlState();
  const offered = tabs.filter(({ count, hidden }) => count !== 0 && !hidden);
  const current = offered.find(({ id }) => id === url.get('show')) ?? offered[0];
  return (
    <TabSet
      tabs={offered.map(({ id, label, count, content }) => ({
        id,
        label: count ? `${label} (${formatCount(count)})` : label,
        content: <Sections>{content}</Sections>,
      }))}
      current={current?.id}
      onChange={(show) => url.set({ show })}
    />
  );
}
