import { alertsView } from '@parapet/api-client';
import type { Alert } from '@parapet/core';
import type { ReactElement } from 'react';
import { ViewTable } from '../../ui/list/view-table';
import { useUrlState } from '../../ui/url-state';
import { ALERT_PARAMETER } from './alert-panel';

/** A few alerts, each of which opens in `SelectedAlert`. */
export function AlertTable({ alerts }: { alerts: Alert[] }): ReactElement {
  const url = useUrlState();
  return (
    <ViewTable
      view={alertsView}
      items={alerts}
      selected={url.get(ALERT_PARAMETER)}
      onOpen={({ id }) => url.set({ [ALERT_PARAMETER]: id })}
    />
  );
}
