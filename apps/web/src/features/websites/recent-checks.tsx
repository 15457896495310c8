import { CHECK_STATUS_BADGES, monitoringLogsView } from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { api, formatDuration, type CheckType, type MonitoringLog } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { RowItem, Rows } from '../../ui/rows';
import { Empty, Loaded } from '../../ui/states';
import { Ago } from '../../ui/time';

const RECENT_CHECKS = 10;

const CHECK_NAMES: Record<CheckType, string> = {
  uptime: 'Availability',
  ssl: 'Certificate',
  security: 'Security headers',
};

function outcome({ errorMessage, statusCode, responseTime, securityScore }: MonitoringLog): string {
  const parts = [
    statusCode !== null && `HTTP ${statusCode}`,
    responseTime !== null && formatDuration(responseTime),
    securityScore !== null && `Score ${securityScore}/100`,
    errorMessage,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** The latest checks of one website, or of all. */
export function RecentChecks({ websiteId }: { websiteId?: string }): ReactElement {
  return (
    <Loaded query={usePage(api.monitoringLogs.list, { websiteId, limit: RECENT_CHECKS })}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty {...monitoringLogsView.empty} />
        ) : (
          <Rows>
            {items.map((log) => (
              <RowItem
                key={log.id}
                title={`${websiteId ? '' : `${log.websiteName}: `}${CHECK_NAMES[log.checkType]}`}
                detail={outcome(log)}
                after={
                  <>
                    <Ago time={log.checkedAt} />
                    <Badge {...CHECK_STATUS_BADGES[log.status]} />
                  </>
                }
              />
            ))}
          </Rows>
        )
      }
    </Loaded>
  );
}
