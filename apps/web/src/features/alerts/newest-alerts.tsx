import { usePage } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { ViewAll } from '../../ui/button';
import { Card } from '../../ui/layout';
import { Loaded } from '../../ui/states';
import { SelectedAlert } from './alert-panel';
import { AlertTable } from './alert-table';
import { NoAlerts } from './no-alerts';

const SHOWN = 8;

export function NewestAlerts(): ReactElement {
  return (
    <Card title="Newest Alerts" aside={<ViewAll to="/threats" what="alerts" />}>
      <Loaded query={usePage(api.alerts.list, { limit: SHOWN })}>
        {({ items }) => (items.length === 0 ? <NoAlerts /> : <AlertTable alerts={items} />)}
      </Loaded>
      <SelectedAlert />
    </Card>
  );
}
