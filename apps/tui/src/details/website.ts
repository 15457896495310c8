import {
  ago,
  badge,
  CHECK_STATUS_BADGES,
  code,
  quantity,
  text,
  time,
  uptimeCell,
  websiteStatusBadge,
} from '@parapet/api-client';
import {
  CHECK_TYPES,
  formatDuration,
  formatPercent,
  pluralise,
  type MonitoringLog,
  type Website,
} from '@parapet/core';
import type { Details } from '../text/details';

export const RECENT_CHECKS = 30;

function outcome({ errorMessage, findings, statusCode, securityScore }: MonitoringLog): string {
  if (errorMessage) return errorMessage;
  if (findings.length > 0) return pluralise(findings.length, 'finding');
  if (securityScore !== null) return `Score ${securityScore}`;
  return statusCode === null ? '' : `HTTP ${statusCode}`;
}

export function websiteDetails(site: Website, logs: readonly MonitoringLog[]): Details {
  const latest = CHECK_TYPES.map((type) => logs.find(({ checkType }) => checkType === type));
  const findings = latest.flatMap((log) => log?.findings ?? []);
  return {
    title: site.name,
    summary: site.description,
    fields: {
      URL: code(site.url),
      Status: badge(websiteStatusBadge(site)),
      Cause: text(site.errorMessage),
      Response: quantity(site.responseTime, formatDuration),
      'Uptime 24h': uptimeCell(site),
      Threshold: quantity(site.uptimeThreshold, formatPercent),
      'Security score': quantity(site.securityScore),
      'Certificate expires': ago(site.certificateExpiresAt),
      'Checked every': text(`${site.checkInterval} s`),
      'Next check': time(site.nextCheckAt),
      ID: code(site.id),
    },
    sections: [
      {
        title: 'Findings',
        rows: findings.map(({ problem, fix }, index) => [
          quantity(index + 1),
          text(`${problem}. ${fix}`),
        ]),
      },
      {
        title: 'Recent checks',
        empty: 'No checks yet',
        rows: logs.map((log) => [
          time(log.checkedAt),
          text(log.checkType),
          badge(CHECK_STATUS_BADGES[log.status]),
          quantity(log.responseTime, formatDuration),
          text(outcome(log)),
        ]),
      },
    ],
  };
}
