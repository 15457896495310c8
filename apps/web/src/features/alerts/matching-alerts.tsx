import { usePage } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { ViewAll } from '../../ui/button';
import { Card } from '../../ui/layout';
import { Loaded } from '../../ui/states';
import { SelectedAlert } from './alert-panel';
import { AlertTable } from './alert-table';

const SHOWN = 5;

/** The newest alerts of any status that match `q`. Absent when there are none. */
export function MatchingAlerts({ q }: { q: string }): ReactElement | null {
  const filter = { q, status: 'all' } as const;
  const matches = usePage(api.alerts.list, { ...filter, limit: SHOWN });
  if (!matches.data?.total && !matches.isError) return null;
  return (
    <Card
      title="Matching alerts"
      aside={<ViewAll to={`/threats?${new URLSearchParams(filter)}`} what="matching alerts" />}
    >
      <Loaded query={matches}>{({ items }) => <AlertTable alerts={items} />}</Loaded>
      <SelectedAlert />
    </Card>
  );
}
