import { columnFacts, monitoringLogsView } from '@parapet/api-client';
import type { MonitoringLog } from '@parapet/core';
import type { ReactElement } from 'react';
import { Facts } from '../../ui/facts';
import { Card } from '../../ui/layout';
import { ViewList } from '../../ui/list/view-list';
import { Findings } from './findings';

function details(log: MonitoringLog): ReactElement {
  return (
    <>
      <Facts facts={columnFacts(monitoringLogsView, log)} />
      {log.findings.length > 0 && (
        <Card title="Findings">
          <Findings findings={log.findings} />
        </Card>
      )}
    </>
  );
}

export function MonitoringLogs(): ReactElement {
  return (
    <ViewList view={monitoringLogsView} noun="Check" details={details} example="status:critical" />
  );
}
