import {
  badge,
  budgetBadge,
  certificateCell,
  CHECK_STATUS_BADGES,
  code,
  formatLength,
  MONITOR_TYPE_LABELS,
  quantity,
  text,
  time,
  uptimeBadge,
  websiteStatusBadge,
  type Cell,
} from '@parapet/api-client';
import {
  formatCount,
  formatDuration,
  formatPercent,
  pluralise,
  TIMING_PHASES,
  UPTIME_WINDOWS,
  type MonitoringLog,
  type Outage,
  type Timings,
  type UptimeWindow,
  type Website,
  type WebsiteHistory,
  type WebsiteReport,
} from '@parapet/core';
import { historyChart, meanOf } from '../text/charts';
import type { Details, Section } from '../text/details';
import { gradeCell, reportSections, timingsCell } from './website-report';
import { settingsSection } from './website-settings';

export const RECENT_CHECKS = 10;
export const RECENT_OUTAGES = 10;

/** What is known of a website beside its own record. */
export interface WebsiteRecords {
  report: WebsiteReport;
  history: WebsiteHistory;
  outages: readonly Outage[];
  logs: readonly MonitoringLog[];
}

function outcome({ errorMessage, findings, statusCode, securityScore }: MonitoringLog): string {
  if (errorMessage) return errorMessage;
  if (findings.length > 0) return pluralise(findings.length, 'finding');
  if (securityScore !== null) return `Score ${securityScore}`;
  return statusCode === null ? '' : `HTTP ${statusCode}`;
}

const observed = (coverage: number): string =>
  `${coverage > 0 && coverage < 1 ? 'under 1%' : formatPercent(coverage)} observed`;

function uptimeSection({ uptimes, uptimeThreshold }: Website): Section {
  return {
    title: `Uptime, and error budget at ${formatPercent(uptimeThreshold)}`,
    rows: UPTIME_WINDOWS.map((window) => [
      text(window),
      badge(uptimeBadge(uptimes[window])),
      badge(budgetBadge(uptimes[window])),
      text(observed(uptimes[window].coverage)),
    ]),
  };
}

function historySection(history: WebsiteHistory, window: UptimeWindow): Section {
  const { latency } = history;
  const total = (part: 'checks' | 'failures'): string =>
    formatCount(latency.reduce((sum, point) => sum + point[part], 0));
  const rows: Cell[][] = [
    [text('Checks'), text(`${total('checks')}, ${total('failures')} failed`)],
  ];
  const mean = meanOf(latency, (point) => point.mean);
  if (mean !== null) {
    const least = Math.min(...latency.map(({ min }) => min ?? Infinity));
    const most = Math.max(...latency.map(({ max }) => max ?? 0));
    const range = `from ${formatDuration(least)} to ${formatDuration(most)}`;
    rows.push([text('Mean'), text(`${formatDuration(mean)}, ${range}`)]);
  }
  if (latency.some(({ timings }) => timings)) {
    const means = TIMING_PHASES.map((phase) => [
      phase,
      meanOf(latency, (at) => at.timings?.[phase]),
    ]);
    rows.push([text('Phases'), timingsCell(Object.fromEntries(means) as Timings)]);
  }
  return { title: `Last ${window}`, rows, draw: (width) => historyChart(history, width) };
}

export function websiteDetails(
  site: Website,
  { report, history, outages, logs }: WebsiteRecords,
  window: UptimeWindow,
): Details {
  return {
    title: site.name,
    summary: site.description,
    fields: {
      [MONITOR_TYPE_LABELS[site.type]]: code(site.url || 'Its job calls Parapet'),
      Status: badge(websiteStatusBadge(site)),
      Cause: text(site.errorMessage),
      Response: quantity(site.responseTime, formatDuration),
      Security: gradeCell(site.securityGrade, site.securityScore),
      Certificate: certificateCell(site),
      Tags: text(site.tags.join(', ')),
    },
    sections: [
      uptimeSection(site),
      historySection(history, window),
      {
        title: 'Latest outages',
        empty: 'None recorded',
        rows: outages.map(({ startedAt, endedAt, durationMs, cause }) => [
          time(startedAt),
          quantity(durationMs, (length) => formatLength(length) + (endedAt ? '' : ' so far')),
          text(cause),
        ]),
      },
      ...reportSections(report),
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
      settingsSection(site),
    ],
  };
}
