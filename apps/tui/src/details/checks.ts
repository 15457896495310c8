import {
  badge,
  CHECK_STATUS_BADGES,
  code,
  formatLength,
  quantity,
  text,
  time,
} from '@parapet/api-client';
import { formatDuration, type MonitoringLog, type Outage } from '@parapet/core';
import type { Details } from '../text/details';
import { findingRows, gradeCell, timingsCell } from './website-report';

type Check = Omit<MonitoringLog, 'id' | 'organisationId' | 'websiteId'>;

export function checkDetails(log: Check): Details {
  return {
    title: log.websiteName,
    fields: {
      Check: text(log.checkType),
      Time: time(log.checkedAt),
      Status: badge(CHECK_STATUS_BADGES[log.status]),
      Cause: text(log.errorMessage),
      HTTP: quantity(log.statusCode),
      Address: code(log.address),
      Response: quantity(log.responseTime, formatDuration),
      Phases: timingsCell(log.timings),
      Grade: gradeCell(log.securityGrade, log.securityScore),
    },
    sections: [{ title: 'Findings', rows: findingRows(log.findings) }],
  };
}

export function outageDetails(outage: Outage): Details {
  return {
    title: outage.websiteName,
    fields: {
      Started: time(outage.startedAt),
      Ended: outage.endedAt ? time(outage.endedAt) : text('Not yet'),
      Lasted: quantity(outage.durationMs, formatLength),
      Cause: text(outage.cause),
    },
  };
}
