import type { CheckStatus, CheckType, MonitoringLog } from '@parapet/core';

/** What one check found: a monitoring log, less the site and the time. */
export type Outcome = Omit<
  MonitoringLog,
  'id' | 'organisationId' | 'websiteId' | 'websiteName' | 'checkedAt'
>;

export function outcome(
  checkType: CheckType,
  status: CheckStatus,
  found: Partial<Outcome>,
): Outcome {
  return {
    checkType,
    status,
    responseTime: null,
    statusCode: null,
    securityScore: null,
    errorMessage: null,
    findings: [],
    ...found,
  };
}
