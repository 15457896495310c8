import { alertsView } from '@parapet/api-client';
import type { AlertStatusFilter } from '@parapet/core';
import type { ReactElement } from 'react';
import { ViewList } from '../../ui/list/view-list';
import { Segments } from '../../ui/segments';
import { Empty } from '../../ui/states';
import { useUrlChoice } from '../../ui/url-state';
import { ALERT_PARAMETER, SelectedAlert } from './alert-panel';
import { NoAlerts } from './no-alerts';

const STATUSES = [
  { id: 'unclosed', label: 'Active' },
  { id: 'open', label: 'Open' },
  { id: 'acknowledged', label: 'Acknowledged' },
  { id: 'closed', label: 'Closed' },
  { id: 'all', label: 'All' },
] as const satisfies readonly { id: AlertStatusFilter; label: string }[];

/** The triage queue. */
export function LiveThreats(): ReactElement {
  const [{ id: status }, setStatus] = useUrlChoice('status', STATUSES);
  const noneHere = (
    <Empty title={`No ${status} alerts`} hint="Alerts of another status may be waiting." />
  );
  return (
    <>
      <ViewList
        view={alertsView}
        filters={{ status }}
        opens={ALERT_PARAMETER}
        example="severity >= high"
        toolbar={<Segments label="Status" choices={STATUSES} value={status} onChange={setStatus} />}
        empty={status === 'unclosed' || status === 'all' ? <NoAlerts /> : noneHere}
      />
      <SelectedAlert />
    </>
  );
}
