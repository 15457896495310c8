import {
  observe,
  UPTIME_WINDOW,
  uptimePercent,
  uptimeTotals,
  websiteSchema,
  type NewWebsite,
  type Website,
  type WebsiteChanges,
} from '@parapet/core';
import type { NewRow } from '../../platform/database/table';
import type { Probe } from './checks/probe';
import { isStale, pauseAfterCheck } from './schedule';
import type { WebsiteRow } from './website.entity';

const RECENT_CHECKS = 30;

const NO_VERDICT = {
  consecutiveFailures: 0,
  lastCheckedAt: null,
  responseTime: null,
  statusCode: null,
  errorMessage: null,
};
const NO_HISTORY = { recentChecks: [], uptimeSpans: [], upMs: 0, downMs: 0 };
const NO_CERTIFICATE = {
  certificateCheckedAt: null,
  certificateExpiresAt: null,
  certificateProblem: null,
  certificateAlerted: null,
};
const NO_SCORE = { securityCheckedAt: null, securityScore: null };
const NO_ALERTS = { outageAlerted: false, certificateAlerted: null };
const NOTHING_KNOWN = {
  ...NO_VERDICT,
  ...NO_HISTORY,
  ...NO_CERTIFICATE,
  ...NO_SCORE,
  ...NO_ALERTS,
};

type Schedule = Pick<WebsiteRow, 'status' | 'nextCheckAt' | 'leasedUntil'>;

function freshSchedule(monitoringEnabled: boolean, now: Date): Schedule {
  return monitoringEnabled
    ? { status: 'active', nextCheckAt: now.toISOString(), leasedUntil: null }
    : { status: 'paused', nextCheckAt: null, leasedUntil: null };
}

export function newWebsite(settings: NewWebsite, now: Date): NewRow<WebsiteRow> {
  return {
    ...settings,
    ...NOTHING_KNOWN,
    ...freshSchedule(settings.monitoringEnabled, now),
    classification: 'unclassified',
    createdAt: now.toISOString(),
    revision: 0,
  };
}

export function afterEdit(before: WebsiteRow, changes: WebsiteChanges, now: Date): WebsiteRow {
  const site = { ...before, ...changes };
  const changed = (setting: keyof WebsiteChanges): boolean => site[setting] !== before[setting];

  if (changed('url')) Object.assign(site, NOTHING_KNOWN);
  if (changed('sslMonitoring')) Object.assign(site, NO_CERTIFICATE);
  if (changed('securityScanning')) Object.assign(site, NO_SCORE);
  if (!site.alertsEnabled || !site.monitoringEnabled) Object.assign(site, NO_ALERTS);
  // What was true before a pause says nothing about now.
  if (changed('monitoringEnabled') && site.monitoringEnabled) Object.assign(site, NO_VERDICT);

  if (changed('url') || changed('monitoringEnabled')) {
    return { ...site, ...freshSchedule(site.monitoringEnabled, now), revision: site.revision + 1 };
  }
  const rescheduled =
    changed('checkInterval') || changed('sslMonitoring') || changed('securityScanning');
  if (rescheduled && site.monitoringEnabled && !isStale(site, now))
    site.nextCheckAt = now.toISOString();
  return site;
}

function withAvailability(before: WebsiteRow, { uptime }: Probe, now: Date): WebsiteRow {
  const { status, responseTime, statusCode, errorMessage } = uptime;
  const checkedAt = now.toISOString();
  const up = status !== 'critical';
  const watched = before.lastCheckedAt !== null && !isStale(before, now);
  const uptimeSpans = observe(before.uptimeSpans, { at: now.getTime(), up, watched });
  const consecutiveFailures = up ? 0 : before.consecutiveFailures + 1;
  const confirmed = before.alertsEnabled && consecutiveFailures >= before.failuresBeforeAlert;
  return {
    ...before,
    ...uptimeTotals(uptimeSpans),
    uptimeSpans,
    status: up ? 'active' : 'error',
    consecutiveFailures,
    outageAlerted: !up && (before.outageAlerted || confirmed),
    lastCheckedAt: checkedAt,
    responseTime,
    statusCode,
    errorMessage,
    recentChecks: [...before.recentChecks, { checkedAt, status, responseTime }].slice(
      -RECENT_CHECKS,
    ),
  };
}

export function afterCheck(
  before: WebsiteRow,
  probe: Probe,
  startedAt: Date,
  now: Date,
): WebsiteRow {
  const site = withAvailability(before, probe, now);
  site.nextCheckAt = new Date(startedAt.getTime() + pauseAfterCheck(site)).toISOString();
  site.leasedUntil = null;

  const { ssl, security } = probe;
  if (ssl && site.sslMonitoring) {
    site.certificateCheckedAt = site.lastCheckedAt;
    site.certificateExpiresAt = probe.certificateExpiresAt ?? null;
    site.certificateProblem = ssl.errorMessage;
    site.certificateAlerted = site.alertsEnabled && ssl.status !== 'ok' ? ssl.status : null;
  }
  if (security && site.securityScanning) {
    site.securityCheckedAt = site.lastCheckedAt;
    site.securityScore = security.securityScore;
  }
  return site;
}

/** The columns to write, so that indexes on the others are left alone. */
export function changedColumns(before: WebsiteRow, after: WebsiteRow): Partial<WebsiteRow> {
  const columns = Object.keys(after) as (keyof WebsiteRow)[];
  const changed = columns.filter((column) => after[column] !== before[column]);
  return Object.fromEntries(changed.map((column) => [column, after[column]]));
}

export function websiteOf(site: WebsiteRow, now: Date): Website {
  const sinceCheck = now.getTime() - Date.parse(site.lastCheckedAt ?? '');
  const uptime = sinceCheck < UPTIME_WINDOW ? uptimePercent(site) : null;
  return websiteSchema.parse({
    ...site,
    stale: isStale(site, now),
    uptime,
    belowThreshold: uptime !== null && uptime < site.uptimeThreshold,
  });
}
