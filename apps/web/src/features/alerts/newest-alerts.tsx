import { alertsView } from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { ViewAll } from '../../ui/button';
import { Card } from '../../ui/layout';
import { ViewTable } from '../../ui/list/view-table';
import { Loaded } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { ALERT_PARAMETER, SelectedAlert } from './alert-panel';
import { NoAlerts } from './no-alerts';

const SHOWN = 8;

export function NewestAlerts(): ReactElement {
  const url = useUrlState();
  return (
    <Card title="Newest Alerts" aside={<ViewAll to="/threats" what="alerts" />}>
      <Loaded query={usePage(api.alerts.list, { limit: SHOWN })}>
        {({ items }) =>
          items.length === 0 ? (
            <NoAlerts />
          ) : (
            <ViewTable
              view={alertsView}
              items={items}
              selected={url.get(ALERT_PARAMETER)}
              onOpen={({ id }) => url.set({ [ALERT_PARAMETER]: id })}
            />
          )
        }
      </Loaded>
      <SelectedAlert />
    </Card>
  );
}
