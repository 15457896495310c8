import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { ViewAll } from '../../ui/button';
import { CountStat } from '../../ui/count-stat';
import { Card, Split, Stack } from '../../ui/layout';
import { Stats } from '../../ui/stat';
import { RecentOutages } from './outages';
import { RecentChecks } from './recent-checks';

const COUNTS = [
  { label: 'Total Websites', note: 'Paused ones included' },
  { label: 'Active', note: 'Neither paused nor failing', q: 'status:active' },
  { label: 'SSL Monitored', note: 'With the switch on', q: 'type:http and sslMonitoring:true' },
  {
    label: 'Security Scanned',
    note: 'With the switch on',
    q: 'type:http and securityScanning:true',
  },
];

export function WebsiteOverview(): ReactElement {
  return (
    <Stack>
      <Card>
        <Stats>
          {COUNTS.map((count) => (
            <CountStat
              key={count.label}
              endpoint={api.websites.list}
              path="/website-monitoring"
              {...count}
            />
          ))}
        </Stats>
      </Card>
      <Split>
        <Card title="Recent Activity" aside={<ViewAll to="?tab=logs" what="checks" />}>
          <RecentChecks />
        </Card>
        <Card title="Latest Outages" aside={<ViewAll to="?tab=outages" what="outages" />}>
          <RecentOutages />
        </Card>
      </Split>
    </Stack>
  );
}
